package discover

// Scope says whose file it is.
type Scope string

// The scopes. Parent and Global files are the user's.
const (
	InProject Scope = "project"
	Parent    Scope = "parent"   // Found above the project.
	Global    Scope = "global"   // In the agent's own folder, or named by its config.
	External  Scope = "external" // Outside, and named by the project's own link, include or config.
)
