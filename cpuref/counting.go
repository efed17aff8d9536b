package cpuref

import "gpulife/life"

// counts is a block of neighbour counts.
type counts [blockSide][blockSide]int

// nextByCounting steps a Larger than Life rule.
func (e *Engine) nextByCounting(rule *life.Counting) map[point]*block {
	all := e.countNeighbours(rule)
	nextState := e.storedCounting(rule)
	next := make(map[point]*block, len(all))
	for corner, counted := range all {
		cells := block{}
		if present := e.blocks[corner]; present != nil {
			cells = *present
		}
		area := e.areaOf(corner)
		for y := range area.Height {
			for x := range area.Width {
				cells[y][x] = nextState(cells[y][x], counted[y][x])
			}
		}
		next[corner] = &cells
	}
	return next
}

// countNeighbours has each cell that is not empty add its weight to all that see it.
func (e *Engine) countNeighbours(rule *life.Counting) map[point]*counts {
	all := map[point]*counts{}
	var lastCorner point
	var last *counts
	add := func(cell point, weight int) {
		if corner := e.cornerOf(cell); last == nil || corner != lastCorner {
			if all[corner] == nil {
				all[corner] = new(counts)
			}
			lastCorner, last = corner, all[corner]
		}
		last[cell.y-lastCorner.y][cell.x-lastCorner.x] += weight
	}
	for corner, cells := range e.blocks {
		add(corner, 0)
		for y, row := range cells {
			for x, state := range row {
				if weight := rule.StateWeights[state]; weight != 0 {
					e.spread(rule, point{corner.x + int64(x), corner.y + int64(y)}, weight, add)
				}
			}
		}
	}
	return all
}

// spread calls add for each cell that has the given one in its neighbourhood.
func (e *Engine) spread(rule *life.Counting, cell point, stateWeight int, add func(point, int)) {
	for dy := -rule.Range; dy <= rule.Range; dy++ {
		for dx := -rule.Range; dx <= rule.Range; dx++ {
			if seer, exists := e.source(point{cell.x - int64(dx), cell.y - int64(dy)}); exists {
				if weight := rule.Weight(dx, dy, (seer.x+seer.y)&1 == 1); weight != 0 {
					add(seer, weight*stateWeight)
				}
			}
		}
	}
}

// storedCounting is the rule for stored cells in this generation, as ruleTables explains.
func (e *Engine) storedCounting(rule *life.Counting) func(state uint8, count int) uint8 {
	if rule.Next(0, 0) == 0 {
		return rule.Next
	}
	full := rule.Full()
	switch {
	case rule.Next(1, full) == 1:
		return func(state uint8, count int) uint8 { return 1 - rule.Next(1-state, full-count) }
	case e.generation&1 == 0:
		return func(state uint8, count int) uint8 { return 1 - rule.Next(state, count) }
	}
	return func(state uint8, count int) uint8 { return rule.Next(1-state, full-count) }
}
