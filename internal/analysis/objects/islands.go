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
	// touching is used up to make labels, which has the island of each cell of each layer.
	touching sets
	labels   []int32
	count    int
	within   space
}

func islandsOf(f *Form) *islands {
	s := &islands{within: f.within}
	if f.Moves() {
		for phase := range f.phases {
			s.addLayer(slices.Clone(phase))
		}
	} else {
		s.addLayer(f.envelope.cells)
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
	if f.within.wraps() {
		s.joinAcrossEdges()
	}
	s.labels, s.count = s.touching.labels()
	return s
}

func (s *islands) addLayer(cells []cell) {
	s.layers = append(s.layers, cells)
	s.starts = append(s.starts, len(s.touching))
	s.touching = s.touching.grown(len(cells))
}

// joinLayers joins each cell of a layer, moved by an offset, to those that it touches in another.
func (s *islands) joinLayers(layer, other int, offset cell) {
	for i, live := range s.layers[layer] {
		for centre := live + offset - oneRow; centre <= live+offset+oneRow; centre += oneRow {
			from, to := between(s.layers[other], centre-1, centre+1)
			for j := from; j < to; j++ {
				s.touching.join(s.starts[layer]+i, s.starts[other]+j)
			}
		}
	}
}

// joinAcrossEdges is for an envelope on a torus, where no form moves.
func (s *islands) joinAcrossEdges() {
	for i, live := range s.layers[0] {
		for n := range int64(9) {
			if j, found := slices.BinarySearch(s.layers[0], s.within.wrap(live+at(n%3-1, n/3-1))); found {
				s.touching.join(i, j)
			}
		}
	}
}

// joinDependent makes one island of any two that need each other, and reports whether
// there were such. The search for groups would find the same, but far more slowly.
func (s *islands) joinDependent(contacts []contact, table *ruleTable) bool {
	dependent := sets{}.grown(s.count)
	for _, shares := range contacts {
		if shares[2].cells == 0 && (table[shares[0].cells] || table[shares[1].cells]) {
			dependent.join(int(shares[0].island), int(shares[1].island))
		}
	}
	renumbered, count := dependent.labels()
	for i, island := range s.labels {
		s.labels[i] = renumbered[island]
	}
	joined := count < s.count
	s.count = count
	return joined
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
