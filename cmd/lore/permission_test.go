package main

import "testing"

func TestPermission(t *testing.T) { runScripts(t, "permission") }
