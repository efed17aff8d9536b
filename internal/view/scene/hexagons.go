package scene

import (
	"math"

	"gpulife/life"
)

// CrispFrom is the zoom from which cells have sharp edges, and hexagons their shape.
const CrispFrom = 3

// Hexagonal reports whether a rule is best seen with Hexagons: it ignores the
// north-east and south-west neighbours, but not both of the other corners.
func Hexagonal(rule life.Rule) bool {
	const northWest, northEast, southWest, southEast = 256, 64, 4, 1
	if counting := rule.Counting(); counting != nil {
		return leans(counting)
	}
	ignores := func(corners life.Neighbourhood) bool {
		if rule.Family() == life.Table {
			return rule.Neighbours()&corners == 0
		}
		return rule.Base() == life.NewRule(func(n life.Neighbourhood) bool { return rule.Lives(n &^ corners) })
	}
	return ignores(northEast|southWest) && !ignores(northWest|southEast)
}

// leans reports whether a neighbourhood stays the same when hexagons are turned by a third.
func leans(c *life.Counting) bool {
	for dy := -c.Range; dy <= c.Range; dy++ {
		for dx := -c.Range; dx <= c.Range; dx++ {
			if c.Weight(dx, dy, false) != c.Weight(-dy, dx-dy, false) {
				return false
			}
		}
	}
	return true
}

// NearestHexagon returns the cell whose hexagon holds a point, given in cells as
// a View with Hexagons gives it. shaders/cells.frag does the same.
func NearestHexagon(x, y float64) (column, row float64) {
	// Three coordinates that add up to zero are each rounded, and the one that
	// moved most is made to fit the others.
	a, b := x-y, y-0.5
	c := -a - b
	nearA, nearB, nearC := math.Round(a), math.Round(b), math.Round(c)
	offA, offB, offC := math.Abs(nearA-a), math.Abs(nearB-b), math.Abs(nearC-c)
	if offB > offA && offB > offC {
		nearB = -nearA - nearC
	} else if offC > offA {
		nearC = -nearA - nearB
	}
	return -nearC, nearB
}
