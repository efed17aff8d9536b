package tiles

import "time"

// Usage says how an engine has used its device so far.
type Usage struct {
	// Kernel names the step kernel in use.
	Kernel string
	// Compiling is the time spent waiting for step kernels to compile.
	Compiling time.Duration
	// Busy is the time that the device spent stepping, by its own timer.
	Busy time.Duration
	// Checking is the time spent on spot checks of passes.
	Checking time.Duration
}

// Metered is a store or an engine that knows its Usage.
type Metered interface {
	Usage() Usage
}

// Usage is zero unless the store is Metered.
func (e *Engine) Usage() Usage {
	if metered, ok := e.store.(Metered); ok {
		return metered.Usage()
	}
	return Usage{}
}

// Work counts the generations of single tiles that have been computed, and the tiles that are held now.
func (e *Engine) Work() (stepped, held int64) {
	return e.stepped, int64(len(e.byPlace) - e.marginTiles)
}
