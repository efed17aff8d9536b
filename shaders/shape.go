package shaders

import (
	"fmt"
	"regexp"
	"strconv"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/platform/gpus"
)

// Layout is a way of sharing a tile among invocations.
type Layout string

const (
	// Strips has each invocation walk down a strip, with the generations
	// pipelined in its own variables.
	Strips Layout = "strips"
	// Columns has a work group hold a column of the tile, a few rows per
	// invocation, and trade rows through shared memory.
	Columns Layout = "columns"
	// Sheets is like Columns, but rows go to and from the textures through shared
	// memory. That leaves the registers for many rows per invocation.
	Sheets Layout = "sheets"
)

// Shape is the form of the step kernel. It changes the speed, never the result.
type Shape struct {
	Layout Layout
	// Generations is the longest pass, from 1 to 16.
	Generations int
	// Words is the width of a strip or column in 32-cell words: 4 or 8.
	Words int
	// Rows is how many rows an invocation computes together.
	Rows int
	// Height is the rows in a strip, and Lanes the invocations in a work group
	// of strips. Other layouts use neither.
	Height, Lanes int
	// ThreeInputGates gives B3/S23 a circuit for GPUs that compute any function
	// of three words in one instruction, as NVIDIA's do. Other rules ignore it.
	ThreeInputGates bool
}

var (
	// SoftwareShape is the default for drivers that run shaders on the CPU.
	SoftwareShape = Shape{Layout: Strips, Generations: 16, Words: 8, Rows: 4, Height: sparse.TileSide, Lanes: 8}
	// HardwareShape runs well on any real GPU. NVIDIA's take it for small passes.
	HardwareShape = Shape{Layout: Columns, Generations: 16, Words: 8, Rows: 3, ThreeInputGates: true}
)

// ShapeFor returns the default for large passes on a maker's GPUs.
func ShapeFor(maker gpus.Maker) Shape {
	switch maker {
	case gpus.NVIDIA:
		return columns(8, 9, true)
	case gpus.AMD:
		return columns(8, 5, false)
	}
	return columns(8, 3, false)
}

func columns(words, rows int, threeInputGates bool) Shape {
	return Shape{Layout: Columns, Generations: 16, Words: words, Rows: rows, ThreeInputGates: threeInputGates}
}

// Shapes returns the shapes worth trying on a new device, SoftwareShape and HardwareShape first.
func Shapes() []Shape {
	shapes := []Shape{
		SoftwareShape, HardwareShape, ShapeFor(gpus.NVIDIA), ShapeFor(gpus.AMD), ShapeFor(gpus.OtherMaker),
		columns(8, 5, true), columns(4, 9, true), columns(4, 3, false),
		{Layout: Sheets, Generations: 16, Words: 8, Rows: 9, ThreeInputGates: true},
	}
	for _, size := range [][2]int{{16, 2}, {12, 4}, {8, 4}} {
		shape := SoftwareShape
		shape.Generations, shape.Rows = size[0], size[1]
		shapes = append(shapes, shape)
	}
	return shapes
}

// String returns the form that ParseShape reads, such as "columns-g16-w4-r3"
// or "strips-g8-w8-r4-h256-l8". Three-input gates add "-i3".
func (s Shape) String() string {
	if s.Layout == Tree || s.Layout == Counts {
		return string(s.Layout)
	}
	text := fmt.Sprintf("%s-g%d-w%d-r%d", s.Layout, s.Generations, s.Words, s.Rows)
	if s.Layout == Strips {
		text += fmt.Sprintf("-h%d-l%d", s.Height, s.Lanes)
	}
	if s.ThreeInputGates {
		text += "-i3"
	}
	return text
}

var shapeSyntax = regexp.MustCompile(`^(\w+)-g(\d{1,4})-w(\d{1,4})-r(\d{1,4})(?:-h(\d{1,4})-l(\d{1,4}))?(-i3)?$`)

// ParseShape reads the form that String writes.
func ParseShape(text string) (Shape, error) {
	match := shapeSyntax.FindStringSubmatch(text)
	if match == nil {
		return Shape{}, fmt.Errorf("%q is not a kernel shape: write one like %s or %s",
			text, HardwareShape, SoftwareShape)
	}
	shape := Shape{Layout: Layout(match[1]), ThreeInputGates: match[7] != ""}
	for i, field := range []*int{&shape.Generations, &shape.Words, &shape.Rows, &shape.Height, &shape.Lanes} {
		*field, _ = strconv.Atoi(match[i+2]) // digits, or absent and so zero
	}
	return shape, shape.Validate()
}

// Validate reports why no kernel has this shape. Every valid shape is within
// the limits that OpenGL 4.3 guarantees.
func (s Shape) Validate() error {
	stripsFit := powerOfTwo(s.Rows, 2, 8) && powerOfTwo(s.Height, 8, sparse.TileSide) && powerOfTwo(s.Lanes, 1, 1024)
	var fault string
	switch {
	case s.Layout != Strips && s.Layout != Columns && s.Layout != Sheets:
		fault = "the layout is strips, columns or sheets"
	case s.Generations < 1 || s.Generations > 16:
		fault = "a pass is 1 to 16 generations"
	case s.Words != 4 && s.Words != 8:
		fault = "the width is 4 or 8 words"
	case s.Layout == Columns && (s.Rows < 2 || s.Rows > 9 || s.Height != 0 || s.Lanes != 0):
		fault = "columns take 2 to 9 rows, and no height or lanes"
	case s.Layout == Sheets && (s.Rows < 1 || s.Rows > 9 || s.Height != 0 || s.Lanes != 0):
		fault = "sheets take 1 to 9 rows, and no height or lanes"
	case s.Layout == Strips && !stripsFit:
		fault = "strips take powers of two: 2 to 8 rows, a height of 8 to 256, and up to 1024 lanes"
	default:
		return nil
	}
	return fmt.Errorf("kernel shape %s: %s", s, fault)
}

func powerOfTwo(n, least, most int) bool { return n >= least && n <= most && n&(n-1) == 0 }
