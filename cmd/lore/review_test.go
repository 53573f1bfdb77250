package main

import "testing"

func TestReview(t *testing.T) { runScripts(t, "review") }
