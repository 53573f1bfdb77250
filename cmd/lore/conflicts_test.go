package main

import "testing"

func TestConflicts(t *testing.T) { runScripts(t, "conflicts") }
