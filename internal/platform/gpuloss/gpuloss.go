// Package gpuloss names the ways in which a GPU's cells cease to be trusted, for
// packages that link no OpenGL.
package gpuloss

import "errors"

// ErrLost is wrapped by the error of a device whose memory can no longer be trusted.
var ErrLost = errors.New("the GPU has lost its cells")

// FailedCheck is the ErrLost of a GPU that still answers, but has been caught in
// a mistake. It steps nothing more, though it can still draw.
type FailedCheck struct {
	// Finding says what was wrong.
	Finding string
}

func (e FailedCheck) Error() string { return "the GPU failed a check: " + e.Finding }

// Is makes it an ErrLost.
func (e FailedCheck) Is(target error) bool { return target == ErrLost }
