package main

import (
	"cmp"
	"fmt"
	"os"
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

// buildStamp tells apart even two builds of one version, or is "" when it cannot.
func buildStamp() string {
	path, _ := os.Executable() // Without a path, Stat fails.
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(buildVersion(), path, info.Size(), info.ModTime().UnixNano())
}
