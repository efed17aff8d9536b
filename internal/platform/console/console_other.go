//go:build !windows

package console

// IsOwn is false: only Windows makes a console for a program.
func IsOwn() bool { return false }

// Leave only runs the program.
func Leave(_ string, program func() int) int { return program() }
