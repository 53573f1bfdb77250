package main

import "testing"

func TestCheck(t *testing.T) { runScripts(t, "check") }

func TestDiff(t *testing.T) { runScripts(t, "diff") }
