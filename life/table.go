package life

import "errors"

// mostTransitions counts those that repeated variables and rotations stand for.
const mostTransitions = 1 << 20

var errTooManyTransitions = errors.New("the table expands to more than a million transitions")

// bitSet holds numbers below 256, such as states.
type bitSet [4]uint64

func (s *bitSet) has(n uint8) bool { return s[n/64]>>(n%64)&1 != 0 }
func (s *bitSet) add(n uint8)      { s[n/64] |= 1 << (n % 64) }

// setID numbers a table's sets of states. A set of one state has that state's number, and the set of all comes next.
type setID uint16

// inputs says which states a cell and each of its neighbours may have, in the table's order.
type inputs [len(Square{})]setID

type transition struct {
	inputs inputs
	output uint8
}

// symmetry says in which other arrangements the ring of neighbours matches a transition.
type symmetry struct {
	turns             int
	mirrors, anyOrder bool
}

func (s symmetry) count() int { return s.turns * (1 + oneIf(s.mirrors)) }

// table is a list of transitions, of which the first that matches is used.
type table struct {
	states      int
	places      []int
	symmetry    symmetry
	transitions []transition
	sets        []bitSet
	ids         map[bitSet]setID
}

func (t *table) addPlainSets() {
	t.ids = map[bitSet]setID{}
	var all bitSet
	for state := range t.states {
		var one bitSet
		one.add(uint8(state))
		all.add(uint8(state))
		t.idOf(one)
	}
	t.idOf(all)
}

func (t *table) anyState() setID { return setID(t.states) }

func (t *table) idOf(set bitSet) setID {
	if _, known := t.ids[set]; !known {
		t.ids[set] = setID(len(t.sets))
		t.sets = append(t.sets, set)
	}
	return t.ids[set]
}

// arranged returns one of the symmetry's arrangements.
func (t *table) arranged(given *inputs, arrangement int) inputs {
	ring := len(t.places) - 1
	turn := arrangement % t.symmetry.turns * ring / t.symmetry.turns
	result := inputs{given[0]}
	for i := range ring {
		from := turn + i
		if arrangement >= t.symmetry.turns {
			from = turn + ring - i
		}
		result[1+i] = given[1+from%ring]
	}
	return result
}

// define gives a rule the table's transitions.
func (t *table) define(d *definition) error {
	var all []transition
	for _, given := range t.transitions {
		for arrangement := range t.symmetry.count() {
			all = append(all, transition{t.arranged(&given.inputs, arrangement), given.output})
		}
	}
	tree, err := t.tree(all)
	if err != nil {
		return err
	}
	d.states = t.states
	d.setTree(tree)
	d.next = func(cells Square) uint8 { return t.next(all, &cells) }
	return nil
}

func (t *table) next(all []transition, cells *Square) uint8 {
	for i := range all {
		if t.sets[all[i].inputs[0]].has(cells[middle]) && t.ringMatches(&all[i].inputs, cells) {
			return all[i].output
		}
	}
	return cells[middle]
}

func (t *table) ringMatches(wanted *inputs, cells *Square) bool {
	ring := t.places[1:]
	if t.symmetry.anyOrder {
		return t.matchesInSomeOrder(wanted, cells, ring, 0, &bitSet{})
	}
	for i, place := range ring {
		if !t.sets[wanted[1+i]].has(cells[place]) {
			return false
		}
	}
	return true
}

// matchesInSomeOrder gives each of the places an input of its own. Taken has a bit for each input that is in use.
func (t *table) matchesInSomeOrder(wanted *inputs, cells *Square, places []int, taken uint8, tried *bitSet) bool {
	if len(places) == 0 {
		return true
	}
	for i := range len(t.places) - 1 {
		more := taken | 1<<i
		if more != taken && !tried.has(more) && t.sets[wanted[1+i]].has(cells[places[0]]) {
			tried.add(more)
			if t.matchesInSomeOrder(wanted, cells, places[1:], more, tried) {
				return true
			}
		}
	}
	return false
}
