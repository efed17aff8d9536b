package objects

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"gpulife/life"
)

// neighbourhood holds three columns of three cells. The west column has the
// lowest bits, and within a column the north cell.
type neighbourhood uint16

const (
	northWest neighbourhood = 1 << 0
	middle    neighbourhood = 1 << 4
	southEast neighbourhood = 1 << 8
)

// ruleTable says which neighbourhoods have a live middle next. An isotropic
// rule reads the same by columns as by rows.
type ruleTable [512]bool

// CheckRule reports why a rule's cells cannot be separated into objects.
func CheckRule(rule life.Rule) error {
	_, err := tableOf(rule)
	return err
}

// ErrRule is wrapped by the error for a rule with B0, or one that is not isotropic.
var ErrRule = errors.New("objects are only defined under isotropic rules without B0")

func tableOf(rule life.Rule) (*ruleTable, error) {
	if rule.Lives(0) {
		return nil, fmt.Errorf("%v gives birth in empty space: %w", rule, ErrRule)
	}
	var table ruleTable
	for n := range life.Neighbourhood(len(table)) {
		var turned, mirrored life.Neighbourhood
		for i := range 9 {
			turned |= n >> i & 1 << (i%3*3 + i/3)
			mirrored |= n >> i & 1 << (i/3*3 + 2 - i%3)
		}
		table[n] = rule.Lives(n)
		if table[n] != rule.Lives(turned) || table[n] != rule.Lives(mirrored) {
			return nil, fmt.Errorf("%v differs from one direction to another: %w", rule, ErrRule)
		}
	}
	return &table, nil
}

// neighbourhoods yields, in order, each position that has a live cell in its neighbourhood.
func neighbourhoods(cells []cell) iter.Seq2[cell, neighbourhood] {
	return func(yield func(cell, neighbourhood) bool) {
		// Three cursors pass over the cells, as the rows north of, at and south of the position.
		peek := func(i int, offset cell) cell {
			if i == len(cells) {
				return math.MaxInt64
			}
			return cells[i] + offset
		}
		var north, level, south int
		var window neighbourhood
		var column cell
		nextNorth, nextLevel, nextSouth := peek(0, oneRow), peek(0, 0), peek(0, -oneRow)
		for {
			window >>= 3
			column++
			if window == 0 {
				if north == len(cells) {
					return
				}
				column = min(nextNorth, nextLevel, nextSouth)
			}
			if nextNorth == column {
				north++
				window, nextNorth = window|1<<6, peek(north, oneRow)
			}
			if nextLevel == column {
				level++
				window, nextLevel = window|1<<7, peek(level, 0)
			}
			if nextSouth == column {
				south++
				window, nextSouth = window|1<<8, peek(south, -oneRow)
			}
			if !yield(column-1, window) {
				return
			}
		}
	}
}

// step appends the next generation.
func (t *ruleTable) step(next, cells []cell, within space) []cell {
	plane := within.isPlane()
	for position, n := range neighbourhoods(within.withMargin(cells)) {
		if t[n] && (plane || within.holds(position)) {
			next = append(next, position)
		}
	}
	return next
}
