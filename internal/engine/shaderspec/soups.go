package shaderspec

import (
	"fmt"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/soups"
)

// Arena is the space that a work group gives one soup.
type Arena struct {
	// Words is 4, 8 or 16 to a row. Each of Lanes invocations holds Rows rows.
	Words, Rows, Lanes int
	// Stride is the generations between looks at the cells: 6 or 12.
	Stride int
}

func (a Arena) String() string {
	return fmt.Sprintf("%dx%dr%ds%d", 32*a.Words, a.Rows*a.Lanes, a.Rows, a.Stride)
}

// Soups picks one variant of the soup kernel.
type Soups struct {
	Arena
	Circuit         circuit.Circuit
	ThreeInputGates bool
	// Flights is nil if no gliders are to be removed.
	Flights *soups.Flights
	// Level counts the smaller arenas that a soup has outgrown. Last says that no larger one follows.
	Level int
	Last  bool
}
