package quadtree

import (
	"sync"
	"testing"
)

func TestViewsAgreeOnEverySquare(t *testing.T) {
	const viewCount, squares = 4, 50_000
	add := func(table *Table, i int) ID {
		return table.Join(Quad{NW: table.AddLeaf(&Leaf{uint16(i), 1}), SE: table.AddLeaf(&Leaf{1})})
	}
	table := NewTable()
	var ids [viewCount][]ID
	rounds := 0
	for full := true; full; rounds++ {
		views := table.Share(viewCount)
		var running sync.WaitGroup
		for v, view := range views {
			running.Go(func() {
				for len(ids[v]) < squares {
					id := add(view, len(ids[v]))
					if view.Full() {
						return
					}
					ids[v] = append(ids[v], id)
				}
			})
		}
		running.Wait()
		table.Gather(views)
		full = false
		for _, view := range views {
			full = full || view.Full()
		}
	}
	for i := range squares {
		for v := range ids {
			if id := ids[v][i]; id != add(table, i) || *table.Leaf(table.Node(id).NW) != (Leaf{uint16(i), 1}) {
				t.Fatalf("view %d has %d for square %d, and the table %d", v, id, i, add(table, i))
			}
		}
	}
	if rounds < 2 {
		t.Error("the table never had to grow")
	}
}
