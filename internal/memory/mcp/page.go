package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxAnswerBytes bounds the JSON of an answer. It is sent twice, as text and as structure, and clients cut a tool's
// answer at 25,000 tokens.
const maxAnswerBytes = 32_000

// A page says how to get the rest of an answer.
type page struct {
	NextOffset int    `json:"next_offset,omitempty" jsonschema:"the offset at which the answer goes on; absent at its end"`
	More       string `json:"more,omitempty"`
}

// pageAfter describes an answer that has come as far as end, of total.
func pageAfter(end, total int) page {
	if end >= total {
		return page{}
	}
	return page{end, fmt.Sprintf("This is not all. Call again with offset %d for more.", end)}
}

func sizeOf(value any) int {
	data, _ := json.Marshal(value) // Every answer is plain data.
	return len(data)
}

// fitting returns the first items that fit into some bytes, and at least one if there is any.
func fitting[T any](items []T, room int) []T {
	for i, item := range items {
		if room -= sizeOf(item) + len(","); room < 0 {
			return items[:max(i, 1)]
		}
	}
	return items
}

// from returns the items from an offset on.
func from[T any](items []T, offset int) []T { return items[min(max(offset, 0), len(items)):] }

// fittingText returns as much of a text's start as fits into some bytes of JSON.
func fittingText(text string, room int) string {
	for text = text[:min(len(text), room)]; sizeOf(text) > room; {
		text = text[:len(text)*3/4]
	}
	if last, _ := utf8.DecodeLastRuneInString(text); last == utf8.RuneError {
		return strings.ToValidUTF8(text, "")
	}
	return text
}
