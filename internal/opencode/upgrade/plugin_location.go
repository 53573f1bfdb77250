package upgrade

func pluginLocation(a *audit) error {
	for _, path := range a.pluginFiles() {
		path, source, _ := followExport(path)
		if line := source.OwnLocationInEvents(); line > 0 {
			a.warn(a.place(path, line),
				"This plugin uses its own location while it handles events. v2 loads a plugin once for each project, "+
					"and gives every copy the events of all projects, so the event may be another project's.",
				"Take the folder from the event's location, or pass over the events of other locations.")
		}
	}
	return nil
}
