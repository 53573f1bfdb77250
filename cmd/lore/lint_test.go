package main

import "testing"

func TestLint(t *testing.T) { runScripts(t, "lint") }
