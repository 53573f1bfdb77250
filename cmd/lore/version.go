package main

import (
	"cmp"
	"runtime/debug"
)

// version is set by the linker in a release build.
var version string

// buildVersion names this build: the release, or else the module version that Go derived from the commit.
func buildVersion() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(version, module, "(devel)")
}
