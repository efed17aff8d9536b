package worker

import (
	"context"
	"errors"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/population"
	"gpulife/internal/view/density"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

const (
	// largestExcerpt is the most cells that are stepped and sampled on the CPU in every frame.
	largestExcerpt = 6 << 20
	// longestLead is about the most generations that an excerpt must last.
	longestLead = leadPasses * 32
	// activityLookAhead is how many generations past its own a picture may read.
	activityLookAhead = 2
)

// subject is what a picture is of.
type subject struct {
	layout   density.Layout
	activity bool
}

func subjectOf(request Request, universe life.Universe) subject {
	return subject{density.Plan(request.Views[Cells], universe.Bounds()), request.Activity}
}

// fitsExcerpt allows for a rule's cost, and for the wider margin that a long range needs.
func (s subject) fitsExcerpt(rule life.Rule) bool {
	area := s.layout.Area.Grow(rule.Distance(longestLead) - longestLead)
	work := float64(area.Width) * float64(area.Height) * float64(population.StepCost(rule))
	return !s.layout.Area.Empty() && work <= largestExcerpt
}

// excerpt is a small engine with the document's universe, which holds only the cells
// that can reach a view. Those under the view are exact up to generation last.
type excerpt struct {
	engine   life.Engine
	view     scene.View
	activity bool
	last     int64
}

// surroundings are the pieces of a universe that lie within some distance of an area.
type surroundings struct {
	universe life.Universe
	area     life.Rect
	distance int64
	pieces   []life.Rect
}

// findSurroundings lets life spread from the area at one cell per generation. Being a
// neighbour is mutual, so it gets to exactly the cells that matter, over any kind of edge.
func (w *Worker) findSurroundings(area life.Rect, distance int64) (err error) {
	universe := w.doc.Config().Universe
	if known := w.surroundings; known.universe == universe && known.area == area && known.distance == distance {
		return nil
	}
	spreading := life.NewRule(func(n life.Neighbourhood) bool { return n != 0 })
	engine, err := w.config.NewScratch(life.Config{Rule: spreading, Universe: universe, MaxMemory: scratchMemory})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	if err := engine.Fill(w.lifetime, area, life.Soup{Density: 1}); err != nil {
		return err
	}
	if err := engine.Step(w.lifetime, distance); err != nil {
		return err
	}
	pieces, err := sparse.Pieces(w.lifetime, engine)
	if err == nil {
		w.surroundings = surroundings{universe, area, distance, pieces}
	}
	return err
}

// copyExcerpt copies what the requested view needs for some generations from the present.
func (w *Worker) copyExcerpt(request Request, generations int64) (*excerpt, error) {
	whole := w.doc.Engine()
	area := subjectOf(request, whole.Universe()).layout.Area
	if err := w.findSurroundings(area, whole.Rule().Distance(generations+activityLookAhead)); err != nil {
		return nil, err
	}
	config := life.Config{Rule: whole.Rule(), Universe: whole.Universe(), MaxMemory: scratchMemory}
	engine, err := w.config.NewScratch(config)
	if err != nil {
		return nil, err
	}
	engine.SetGeneration(whole.Generation())
	transfer := sparse.Transfer{Read: whole.Read, Pieces: w.surroundings.pieces}
	if err := transfer.To(w.lifetime, engine); err != nil {
		return nil, errors.Join(err, engine.Close())
	}
	return &excerpt{engine, request.Views[Cells], request.Activity, whole.Generation() + generations}, nil
}

func (e *excerpt) stepTo(ctx context.Context, generation int64) error {
	return e.engine.Step(ctx, generation-e.engine.Generation())
}

// close accepts nil.
func (e *excerpt) close() error {
	if e == nil {
		return nil
	}
	return e.engine.Close()
}
