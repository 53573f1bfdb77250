package main

import "testing"

func TestImport(t *testing.T) { runScripts(t, "import") }

func TestSearch(t *testing.T) { runScripts(t, "search") }
