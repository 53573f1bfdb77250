package main

import "testing"

func TestUpgrade(t *testing.T) { runScripts(t, "upgrade") }
