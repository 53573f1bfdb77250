package script

import "slices"

// OwnLocationInEvents returns the first line on which a v2 plugin uses ctx.location, or a name that it has given to a
// part of it, inside a handler of ctx.event.subscribe. It returns 0 if the file asks anything else for its location.
func (s *Script) OwnLocationInEvents() int {
	for i := range s.tokens {
		if !s.is(i+1, ".", "event", ".", "subscribe", "(") || s.readsAnotherLocation(s.at(i).text) {
			continue
		}
		context := s.at(i).text
		names := s.namesForLocation(context)
		for _, handler := range s.handlers(i) {
			for j := handler; j < s.at(handler).pair; j++ {
				named := s.at(j).kind == word && slices.Contains(names, s.at(j).text) &&
					!s.is(j-1, ".") && !s.is(j+1, ":")
				if named || s.is(j, context, ".", "location") {
					return s.at(j).line
				}
			}
		}
	}
	return 0
}

func (s *Script) readsAnotherLocation(context string) bool {
	for i := range s.tokens {
		field := s.is(i-1, ".") && !s.is(i-2, context) && !s.is(i-3, context, "?")
		unpacked := (s.is(i-1, "{") || s.is(i-1, ",")) && (s.is(i+1, "}") || s.is(i+1, ",")) &&
			!s.is(s.enclosing(i)+1, "=", context)
		if s.is(i, "location") && (field || unpacked) {
			return true
		}
	}
	return false
}

// enclosing returns the index of the bracket that closes around a token.
func (s *Script) enclosing(i int) int {
	for i < len(s.tokens) && !s.is(i, "}") && !s.is(i, ")") && !s.is(i, "]") {
		i = s.after(i)
	}
	return i
}

// namesForLocation returns the names in declarations such as: const dir = ctx.location.directory.
func (s *Script) namesForLocation(context string) (names []string) {
	for i := range s.tokens {
		if !s.is(i, "const") && !s.is(i, "let") {
			continue
		}
		value := s.after(i+1) + 1
		for j := i + 1; s.is(value-1, "=", context) && j < value-1; j++ {
			if s.at(j).kind == word && !s.is(j+1, ":") && (s.is(value+1, ".", "location") || s.is(j, "location")) {
				names = append(names, s.at(j).text)
			}
		}
	}
	return names
}

// handlers returns the opening brackets of the code that gets the events of the subscription that starts at call: its
// arguments, and the bodies of the loops over it.
func (s *Script) handlers(call int) []int {
	found, stream := []int{call + 5}, ""
	if at := call - 1; s.is(at, "=") {
		stream = s.at(at - 1).text
	} else if s.is(at-1, "=", "await") {
		stream = s.at(at - 2).text
	}
	for i := range s.tokens {
		if !s.is(i, "for", "await", "(") {
			continue
		}
		end := s.at(i + 2).pair
		if i < call && call < end || stream != "" && s.is(end-2, "of", stream) {
			found = append(found, end+1)
		}
	}
	return found
}
