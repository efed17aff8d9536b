package objects

import "slices"

const (
	mostGroups = 4
	// defaultTrials bounds each search for groups, which is exponential at worst.
	defaultTrials = 1 << 22
)

// Unclassified stands for the apgcode of periodic cells that could not be taken apart.
const Unclassified = "unclassified"

// split returns the objects of a form that recurs, or nil if it is one object. If
// the search gives up, the form is its own part, and is marked as unclassified.
func (c *Classifier) split(f *Form, horizon int) []Object {
	islands := islandsOf(f)
	if islands.count == 1 {
		return nil
	}
	contacts := c.contacts(f, islands)
	for {
		if joined := islands.joinDependent(contacts, c.table); !joined {
			break
		}
		contacts = c.contacts(f, islands)
	}
	groupOf, gaveUp := c.group(islands.count, contacts)
	if gaveUp {
		f.Code = Unclassified
		return []Object{{Form: f}}
	}
	if groupOf == nil {
		return nil
	}
	var groups [mostGroups][]cell
	for _, live := range f.cells {
		group := groupOf[islands.of(0, live)]
		groups[group] = append(groups[group], live)
	}
	var parts []Object
	for _, cells := range groups {
		if len(cells) == 0 {
			continue
		}
		group, corner := c.formOf(cells, horizon, f.within)
		for _, part := range group.parts {
			parts = append(parts, Object{part.Form, part.X + corner.x(), part.Y + corner.y()})
		}
	}
	return parts
}

// contact is a dead cell that several islands keep dead together: the share of
// each in its neighbourhood. No more than four islands fit round a cell.
type contact [4]struct {
	island int32
	cells  neighbourhood
}

// contacts returns every distinct contact in a period that some grouping would
// turn into a birth. Only there can islands affect each other.
func (c *Classifier) contacts(f *Form, islands *islands) (all []contact) {
	seen := map[contact]bool{}
	phase := 0
	for cells := range f.phases {
		for position, n := range neighbourhoods(f.within.withMargin(cells)) {
			if n&middle != 0 || !c.partGivesBirth[n] || !f.within.holds(position) {
				continue
			}
			if found := islands.contactAt(phase, position, n); found[1].cells != 0 && !seen[found] {
				seen[found] = true
				all = append(all, found)
			}
		}
		phase++
	}
	return all
}

// partsGivingBirth says for each neighbourhood whether some of its cells give birth without the rest.
func (t *ruleTable) partsGivingBirth() (gives [len(ruleTable{})]bool) {
	for n := range t {
		for part := (n - 1) & n; part > 0; part = (part - 1) & n {
			gives[n] = gives[n] || t[part]
		}
	}
	return gives
}

// staysDead reports whether no group gives birth at a contact by itself.
func (t *ruleTable) staysDead(shares *contact, groupOf []uint8) bool {
	var groups [mostGroups]neighbourhood
	for _, share := range shares {
		groups[groupOf[share.island]] |= share.cells
	}
	return !slices.ContainsFunc(groups[:], func(n neighbourhood) bool { return t[n] })
}

// group puts islands in the fewest groups, at least two, that evolve apart as
// they do together. It returns nil if there is no such way, or if it gives up.
func (c *Classifier) group(count int, contacts []contact) (_ []uint8, gaveUp bool) {
	// A contact can be checked once its last island has a group.
	closedBy := make([][]contact, count)
	for _, shares := range contacts {
		last := max(shares[0].island, shares[1].island, shares[2].island, shares[3].island)
		closedBy[last] = append(closedBy[last], shares)
	}
	groupOf, trials := make([]uint8, count), 0
	var assign func(island int, used, most uint8) bool
	assign = func(island int, used, most uint8) bool {
		if island == count {
			return used > 1
		}
		choices := min(used+1, most)
		for choice := range choices {
			// Starting from a different group each time keeps the groups of a large field even.
			group := uint8((int(choice) + island) % int(choices))
			groupOf[island] = group
			trials++
			births := slices.ContainsFunc(closedBy[island], func(shares contact) bool {
				return !c.table.staysDead(&shares, groupOf)
			})
			if !births && trials < c.mostTrials && assign(island+1, max(used, group+1), most) {
				return true
			}
		}
		return false
	}
	for most := uint8(2); int(most) <= min(mostGroups, count); most++ {
		trials = 0
		if assign(0, 0, most) {
			return groupOf, false
		}
	}
	// The last search covers those with fewer groups.
	return nil, trials >= c.mostTrials
}
