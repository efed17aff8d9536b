package objects

import (
	"math/bits"
	"slices"
)

// islands numbers the parts of a form that never touch, even by a corner.
type islands struct {
	// layers is the envelope alone, or each phase of a spaceship, whose envelope
	// would join it to any that follows in its track.
	layers [][]cell
	// starts has the index in labels of each layer's first cell.
	starts []int
	labels []int32
	count  int
	within space
}

func (c *Classifier) islandsOf(f *form, within space) *islands {
	s := &islands{within: within}
	if f.Moves() {
		c.eachPhase(f, within, func(phase []cell) bool {
			s.addLayer(slices.Clone(phase))
			return true
		})
	} else {
		s.addLayer(f.reach.cells)
	}
	for layer := range s.layers {
		s.joinLayers(layer, layer, 0)
		if layer > 0 {
			s.joinLayers(layer, layer-1, 0)
		}
	}
	if f.Moves() {
		s.joinLayers(0, f.Period-1, at(f.DX, f.DY))
	}
	if within.wraps() {
		s.joinAcrossEdges()
	}
	// Until now each label was the index of an earlier cell of the island, or the cell's own.
	for i, earlier := range s.labels {
		if int(earlier) == i {
			s.labels[i] = int32(s.count)
			s.count++
		} else {
			s.labels[i] = s.labels[earlier]
		}
	}
	return s
}

func (s *islands) addLayer(cells []cell) {
	s.layers, s.starts = append(s.layers, cells), append(s.starts, len(s.labels))
	for range cells {
		s.labels = append(s.labels, int32(len(s.labels)))
	}
}

// joinLayers joins each cell of a layer, moved by an offset, to those that it touches in another.
func (s *islands) joinLayers(layer, other int, offset cell) {
	for i, live := range s.layers[layer] {
		for centre := live + offset - oneRow; centre <= live+offset+oneRow; centre += oneRow {
			from, to := between(s.layers[other], centre-1, centre+1)
			for j := from; j < to; j++ {
				s.join(s.starts[layer]+i, s.starts[other]+j)
			}
		}
	}
}

// joinAcrossEdges is for an envelope on a torus, where no form moves.
func (s *islands) joinAcrossEdges() {
	for i, live := range s.layers[0] {
		for n := range int64(9) {
			if j, found := slices.BinarySearch(s.layers[0], s.within.wrap(live+at(n%3-1, n/3-1))); found {
				s.join(i, j)
			}
		}
	}
}

func (s *islands) join(i, j int) {
	a, b := s.first(i), s.first(j)
	s.labels[max(a, b)] = min(a, b)
}

func (s *islands) first(index int) int32 {
	i := int32(index)
	for s.labels[i] != i {
		s.labels[i] = s.labels[s.labels[i]]
		i = s.labels[i]
	}
	return i
}

// of returns the island of a cell that is alive in a phase.
func (s *islands) of(phase int, live cell) int32 {
	layer := phase % len(s.layers)
	i, _ := slices.BinarySearch(s.layers[layer], live)
	return s.labels[s.starts[layer]+i]
}

func (s *islands) contactAt(phase int, position cell, n neighbourhood) (shares contact) {
	for ; n != 0; n &= n - 1 {
		bit := int64(bits.TrailingZeros16(uint16(n)))
		island := s.of(phase, s.within.wrap(position+at(bit/3-1, bit%3-1)))
		i := 0
		for shares[i].cells != 0 && shares[i].island != island {
			i++
		}
		shares[i].island = island
		shares[i].cells |= 1 << bit
	}
	return shares
}
