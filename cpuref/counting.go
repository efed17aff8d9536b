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
	places := placesOf(rule)
	for corner, cells := range e.blocks {
		add(corner, 0)
		for y, row := range cells {
			for x, state := range row {
				if weight := rule.StateWeights[state]; weight != 0 {
					e.spread(rule, places, point{corner.x + int64(x), corner.y + int64(y)}, weight, add)
				}
			}
		}
	}
	return all
}

// placesOf lists those of a neighbourhood that can have a weight.
func placesOf(rule *life.Counting) (places [][2]int) {
	for dy := -rule.Range; dy <= rule.Range; dy++ {
		for dx := -rule.Range; dx <= rule.Range; dx++ {
			if rule.Weight(dx, dy, false) != 0 || rule.Weight(dx, dy, true) != 0 {
				places = append(places, [2]int{dx, dy})
			}
		}
	}
	return places
}

// spread calls add for each cell that has the given one in its neighbourhood.
func (e *Engine) spread(rule *life.Counting, places [][2]int, cell point, stateWeight int, add func(point, int)) {
	for _, place := range places {
		dx, dy := place[0], place[1]
		if seer, exists := e.source(point{cell.x - int64(dx), cell.y - int64(dy)}); exists {
			add(seer, rule.Weight(dx, dy, e.universe.Parity(seer.x, seer.y) == 1)*stateWeight)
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
