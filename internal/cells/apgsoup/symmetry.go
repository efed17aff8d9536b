package apgsoup

import (
	"fmt"
	"strings"
)

// Symmetry is one of apgsearch's ways to lay out the bits of a soup.
type Symmetry uint8

// C1, the zero Symmetry, is a plain block of 16x16 cells.
const C1 Symmetry = 0

// The images of the block, by where they lie from it.
const (
	above = 1 << iota
	left
	opposite
	allCorners = above | left | opposite
)

type layout struct {
	name string
	// A side of 31 means that the copies share a row or a column.
	width, height int
	copies        int
	// turned makes the copies above and to the left from the transposed block.
	turned bool
	// diagonal first makes each block symmetric about its diagonal.
	diagonal bool
	// transposed first transposes the block, as apgsearch does unless the root starts with l_.
	transposed bool
}

var layouts = [...]layout{
	{name: "C1", width: 16, height: 16},
	{name: "C2_1", width: 31, height: 31, copies: opposite},
	{name: "C2_2", width: 32, height: 31, copies: opposite, transposed: true},
	{name: "C2_4", width: 32, height: 32, copies: opposite},
	{name: "C4_1", width: 31, height: 31, copies: allCorners, turned: true},
	{name: "C4_4", width: 32, height: 32, copies: allCorners, turned: true},
	{name: "D2_+1", width: 16, height: 31, copies: above},
	{name: "D2_+2", width: 16, height: 32, copies: above},
	{name: "D2_x", width: 16, height: 16, diagonal: true},
	{name: "D4_+1", width: 31, height: 31, copies: allCorners},
	{name: "D4_+2", width: 32, height: 31, copies: allCorners},
	{name: "D4_+4", width: 32, height: 32, copies: allCorners},
	{name: "D4_x1", width: 31, height: 31, copies: allCorners, turned: true, diagonal: true},
	{name: "D4_x4", width: 32, height: 32, copies: allCorners, turned: true, diagonal: true},
	{name: "D8_1", width: 31, height: 31, copies: allCorners, diagonal: true},
	{name: "D8_4", width: 32, height: 32, copies: allCorners, diagonal: true},
	{name: "8x32", width: 32, height: 8},
	{name: "4x64", width: 64, height: 4},
	{name: "2x128", width: 128, height: 2},
	{name: "1x256", width: 256, height: 1},
	// This is not apgsearch's name. It gives any root the C2_2 soups that it would have with l_.
	{name: "C2_2l", width: 32, height: 31, copies: opposite},
}

// SymmetryNames lists every symmetry, in the order of their values.
func SymmetryNames() []string {
	var names []string
	for _, layout := range layouts {
		names = append(names, layout.name)
	}
	return names
}

// ParseSymmetry reads a name in either case. G1, under which apgsearch files its GPU searches, is C1.
func ParseSymmetry(name string) (Symmetry, error) {
	if strings.EqualFold(name, "G1") {
		return C1, nil
	}
	for i, layout := range layouts {
		if strings.EqualFold(name, layout.name) {
			return Symmetry(i), nil
		}
	}
	return C1, fmt.Errorf("%q is not a symmetry; choose from %s", name, strings.Join(SymmetryNames(), ", "))
}

func (s Symmetry) String() string { return layouts[s].name }

// Size returns the size of the symmetry's soups.
func (s Symmetry) Size() (width, height int) { return layouts[s].width, layouts[s].height }
