// Package generation checks the counts that engines are asked to step.
package generation

import (
	"fmt"
	"math"
)

// After returns the generation that a step would end at, or why there is none.
func After(present, step int64) (int64, error) {
	if step < 0 {
		return 0, fmt.Errorf("cannot step %d generations: time only runs forward", step)
	}
	if present > math.MaxInt64-step {
		return 0, fmt.Errorf("cannot step %d generations from generation %d: the count would overflow", step, present)
	}
	return present + step, nil
}
