package life

import (
	"encoding/binary"
	"errors"
	"slices"
)

// These hold the making of a table's tree to about a second and 200 MB.
const (
	mostDemands        = 1 << 19
	mostCandidates     = 1 << 24
	mostCandidateTests = 1 << 27
)

var errTableTooIntricate = errors.New("the table has too many different cases to turn into a tree")

// demand is what a transition still asks of the cells that have not been seen.
type demand struct {
	// ways lists how the next cell can meet part of it. There are several only if the order is free.
	ways []way
	// certain says that any cells will do.
	certain bool
	// listedIn is the last list of candidates that it was put in.
	listedIn int
}

type way struct {
	set  setID
	rest uint32
}

// unseenInputs names a demand.
type unseenInputs struct {
	sets  inputs
	count uint8
}

// tablePlanner summarises the cells seen so far by the transitions that may still match, in order. Each
// of these candidates is four bytes: its new state and the number of its demand.
type tablePlanner struct {
	*table
	demands  []demand
	byInputs map[unseenInputs]uint32
	// lists has each list of candidates once. A summary is a place in it.
	lists  []string
	byList map[string]int

	made, kept, tests int
	list              []byte
}

func (t *table) tree(all []transition) (*Tree, error) {
	p := &tablePlanner{table: t, byInputs: map[unseenInputs]uint32{}, byList: map[string]int{}}
	// With no match, a cell stays as it is.
	for state := range t.states {
		stays := transition{inputs{setID(state)}, uint8(state)}
		for i := range t.places[1:] {
			stays.inputs[1+i] = t.anyState()
		}
		all = append(all, stays)
	}
	var first []byte
	for _, given := range all {
		if t.symmetry.anyOrder {
			slices.Sort(given.inputs[1:len(t.places)])
		}
		first = appendCandidate(first, p.demandOf(unseenInputs{given.inputs, uint8(len(t.places))}), given.output)
		if len(p.demands) > mostDemands {
			return nil, errTableTooIntricate
		}
	}
	p.lists = []string{string(first)}
	result := func(summary int) uint8 { return p.lists[summary][0] }
	tree, err := treePlan[int]{states: t.states, order: t.places, see: p.see, result: result}.build()
	if p.isSpent() {
		return nil, errTableTooIntricate
	}
	return tree, err
}

func (p *tablePlanner) isSpent() bool { return p.kept > mostCandidates || p.tests > mostCandidateTests }

func appendCandidate(list []byte, demand uint32, output uint8) []byte {
	return binary.LittleEndian.AppendUint32(list, demand<<8|uint32(output))
}

func (p *tablePlanner) demandOf(unseen unseenInputs) uint32 {
	if number, known := p.byInputs[unseen]; known {
		return number
	}
	sets := unseen.sets[:unseen.count]
	d := demand{certain: !slices.ContainsFunc(sets, func(set setID) bool { return set != p.anyState() })}
	orderIsFree := p.symmetry.anyOrder && len(sets) < len(p.places)
	for i, set := range sets {
		if i == 0 || orderIsFree && set != sets[i-1] {
			rest := unseenInputs{count: unseen.count - 1}
			copy(rest.sets[:], sets[:i])
			copy(rest.sets[i:], sets[i+1:])
			d.ways = append(d.ways, way{set, p.demandOf(rest)})
		}
	}
	p.byInputs[unseen] = uint32(len(p.demands))
	p.demands = append(p.demands, d)
	return p.byInputs[unseen]
}

func (p *tablePlanner) see(before, _ int, state uint8) int {
	if p.isSpent() {
		return 0
	}
	p.narrow(p.lists[before], state)
	// The last candidate is certain, so those just before it that give the same state do not matter.
	for end := len(p.list); end > 4 && p.list[end-8] == p.list[end-4]; end -= 4 {
		p.list = append(p.list[:end-8], p.list[end-4:]...)
	}
	summary, known := p.byList[string(p.list)]
	if !known {
		summary = len(p.lists)
		p.lists = append(p.lists, string(p.list))
		p.byList[p.lists[summary]] = summary
		// A list costs as much as 16 candidates, before it has any.
		p.kept += 16 + len(p.list)/4
	}
	return summary
}

// narrow lists the candidates that accept a cell, less those that an earlier one would always beat.
func (p *tablePlanner) narrow(before string, state uint8) {
	p.list = p.list[:0]
	p.made++
	for ; before != ""; before = before[4:] {
		for _, way := range p.demands[int(before[1])|int(before[2])<<8|int(before[3])<<16].ways {
			p.tests++
			if !p.sets[way.set].has(state) || p.demands[way.rest].listedIn == p.made {
				continue
			}
			p.demands[way.rest].listedIn = p.made
			p.list = appendCandidate(p.list, way.rest, before[0])
			if p.demands[way.rest].certain {
				return
			}
		}
	}
}
