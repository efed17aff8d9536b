package panel

import "gpulife/pattern"

// Files is what the interface shows of the user's files, and what it can ask for.
type Files struct {
	// Info describes the present cells, and Path is their file, if they have one.
	Info pattern.Info
	Path string

	Open, Stamp func(path string)
}
