package verify

import (
	"context"
	"math/rand/v2"
	"slices"

	"gpulife/life"
)

const (
	patchSide = 64
	// narrowestSeam and widestSeam span the tiles and the textures that hold them.
	narrowestSeam, widestSeam = 256, 65536
)

// spread is how far a change can travel in a segment, in cells.
type spread int64

func spreadOf(rule life.Rule) spread { return spread(rule.Distance(sampleLength(rule))) }

// edgeMargin is twice that, as a shifted Klein bottle moves a cell one further each time that it crosses the edge.
func (s spread) edgeMargin() int64 { return 2 * int64(s) }

// stretch is a run of columns or rows, whose first lead and last trail are too near a cut to trust.
type stretch struct{ start, length, lead, trail int64 }

// span is the columns or the rows of a patch, which the reference puts side by side.
type span struct {
	stretches []stretch
	// onEdge is whether it includes the universe's edges.
	onEdge bool
}

// spanAround takes a place on one side of the universe. Near an edge it
// returns both ends of that side, which the edges may join.
func (s spread) spanAround(place, start, length int64) span {
	radius, edgeMargin := patchSide/2+int64(s), s.edgeMargin()
	edgeSide := patchSide/2 + edgeMargin
	switch {
	case length <= 2*edgeSide:
		return span{[]stretch{{start, length, 0, 0}}, true}
	case place-radius < start || place+radius > start+length:
		first := stretch{start: start, length: edgeSide, trail: edgeMargin}
		last := stretch{start: start + length - edgeSide, length: edgeSide, lead: edgeMargin}
		return span{[]stretch{first, last}, true}
	}
	return span{[]stretch{{place - radius, 2 * radius, int64(s), int64(s)}}, false}
}

// stretchAround is wide enough to lie along a twisted edge.
func (s spread) stretchAround(place, start, length int64) stretch {
	edgeMargin := s.edgeMargin()
	side := patchSide + 2*edgeMargin
	return stretch{max(start, min(place-side/2, start+length-side)), side, edgeMargin, edgeMargin}
}

// mirroredAround adds the stretch that a twisted edge joins to the place.
func (s spread) mirroredAround(place, start, length int64) span {
	near := s.stretchAround(place, start, length)
	far := near
	far.start = start + length - (near.start - start) - near.length
	return span{[]stretch{near, far}, false}
}

// foldedAround serves as both the columns and the rows of a sphere, whose edges
// join the one to the other.
func (s spread) foldedAround(place, start, length int64) span {
	ends := s.spanAround(start, start, length)
	return span{slices.Insert(ends.stretches, 1, s.stretchAround(place, start, length)), true}
}

func (s span) length() int64 { return s.offset(len(s.stretches)) }

// offset is where a stretch begins once they are side by side.
func (s span) offset(index int) (total int64) {
	for _, before := range s.stretches[:index] {
		total += before.length
	}
	return total
}

// patch is a universe with most of its columns and rows cut out.
type patch struct {
	columns, rows span
	// spot takes their place under Larger than Life.
	spot life.Rect
}

// patchFor returns false at an edge that is out of reach.
func patchFor(engine life.Engine, x, y int64) (patch, bool) {
	if engine.Rule().Counting() == nil {
		return spreadOf(engine.Rule()).patchAround(engine.Universe(), x, y)
	}
	side := spotSide(engine.Rule())
	return patch{spot: life.Rect{X: x - side/2, Y: y - side/2, Width: side, Height: side}}, true
}

// edgesOutOfReach reports a shifted torus, whose edges join a patch to cells
// that no choice of whole columns and rows lines up with it.
func edgesOutOfReach(u life.Universe) bool {
	return u.Edges == life.Torus && (u.ShiftX != 0 || u.ShiftY != 0)
}

// patchAround is patchFor on the 3x3 neighbourhood.
func (s spread) patchAround(u life.Universe, x, y int64) (patch, bool) {
	bounds := u.Bounds()
	p := patch{columns: s.spanAround(x, bounds.X, bounds.Width), rows: s.spanAround(y, bounds.Y, bounds.Height)}
	switch {
	case !p.columns.onEdge && !p.rows.onEdge:
	case edgesOutOfReach(u):
		return p, false
	case u.Edges == life.Dead || u.Edges == life.Torus || p.columns.onEdge && p.rows.onEdge:
	case u.Edges == life.Sphere:
		if p.columns.onEdge {
			x = y
		}
		p.columns = s.foldedAround(x, bounds.X, bounds.Width)
		p.rows = p.columns
	case p.rows.onEdge:
		p.columns = s.mirroredAround(x, bounds.X, bounds.Width)
	default:
		p.rows = s.mirroredAround(y, bounds.Y, bounds.Height)
	}
	return p, true
}

// shrink returns the small universe of the patch, and where its parts come from.
func (p patch) shrink(u life.Universe) (life.Universe, []window) {
	small := life.Universe{Width: p.columns.length(), Height: p.rows.length()}
	if p.columns.onEdge || p.rows.onEdge {
		small.Edges, small.ShiftX, small.ShiftY = u.Edges, u.ShiftX, u.ShiftY
	}
	var windows []window
	for j, rows := range p.rows.stretches {
		for i, columns := range p.columns.stretches {
			windows = append(windows, window{
				copied: life.Rect{X: columns.start, Y: rows.start, Width: columns.length, Height: rows.length},
				trusted: life.Rect{
					X: columns.start + columns.lead, Width: columns.length - columns.lead - columns.trail,
					Y: rows.start + rows.lead, Height: rows.length - rows.lead - rows.trail,
				},
				dx: small.Bounds().X + p.columns.offset(i) - columns.start,
				dy: small.Bounds().Y + p.rows.offset(j) - rows.start,
			})
		}
	}
	return small, windows
}

// choosePatches returns up to count patches: the corners, then seams and
// edges, then tile corners and live cells at random.
func choosePatches(
	ctx context.Context, engine life.Engine, occupied []life.Rect, random *rand.Rand, count int,
) ([]patch, error) {
	var patches []patch
	add := func(x, y int64) {
		if p, ok := patchFor(engine, x, y); ok && len(patches) < count {
			patches = append(patches, p)
		}
	}
	if engine.Universe().Finite() {
		bounds := engine.Universe().Bounds()
		add(bounds.X, bounds.Y)
		for _, place := range seams(bounds, random, count/2) {
			add(place[0], place[1])
		}
	}
	for i := 0; i < count && len(patches) < count && len(occupied) > 0; i++ {
		area := occupied[random.IntN(len(occupied))]
		if i%2 == 1 {
			add(area.X, area.Y)
			continue
		}
		cells, err := engine.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		add(liveCell(cells, random))
	}
	return patches, nil
}

// seams returns places where seams meet each other and the edges.
func seams(bounds life.Rect, random *rand.Rand, count int) [][2]int64 {
	var places [][2]int64
	longerSide := max(bounds.Width, bounds.Height)
	for spacing := int64(narrowestSeam); spacing <= widestSeam && spacing < longerSide; spacing *= 2 {
		x := bounds.X + spacing*random.Int64N((bounds.Width-1)/spacing+1)
		y := bounds.Y + spacing*random.Int64N((bounds.Height-1)/spacing+1)
		places = append(places, [2]int64{x, y}, [2]int64{x, bounds.Y}, [2]int64{bounds.X, y})
	}
	places = slices.Compact(places)
	random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places[:min(count, len(places))]
}

// liveCell returns a live cell of a random row, or else the bitmap's corner.
func liveCell(cells *life.Bitmap, random *rand.Rand) (x, y int64) {
	area := cells.Area()
	for _, row := range random.Perm(int(area.Height)) {
		for x := range cells.Runs(area.Y + int64(row)) {
			return x, area.Y + int64(row)
		}
	}
	return area.X, area.Y
}
