//go:build !cgo || (windows && !egl)

package devices

import "gpulife/internal/machine"

// List returns the one device that the system gives a program, if it works.
func List() []Listed {
	if only := inspect(Open(machine.Options{})); only.Err == nil {
		return []Listed{only}
	}
	return nil
}
