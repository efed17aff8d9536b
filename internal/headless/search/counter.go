package search

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gpulife/internal/analysis/objects"
	"gpulife/internal/engine/soups"
	"gpulife/internal/engine/soups/arena"
	"gpulife/life"
)

// longestPeriod is the most that the classifier looks for. Soups with longer ones are identified whole.
const longestPeriod = 1024

// counter turns soups into objects, on one core.
type counter struct {
	job        Job
	flights    *soups.Flights
	arena      *arena.Arena
	classifier *objects.Classifier
	// glider is nil under a rule that has none.
	glider *objects.Form

	start []soups.Word
	rows  []uint64
	// found are the present soup's objects.
	found []objects.Object
}

func newCounter(job Job) (*counter, error) {
	if err := objects.CheckSearchRule(job.Rule); err != nil {
		return nil, err
	}
	classifier, err := objects.NewClassifier(job.Rule, longestPeriod)
	if err != nil {
		return nil, err
	}
	c := &counter{job: job, flights: soups.FlightsUnder(job.Rule), arena: arena.New(job.Rule), classifier: classifier}
	if c.flights != nil {
		glider, _ := classifier.AppendRows(nil, []uint64{0b010, 0b100, 0b111}, 1)
		c.glider = glider[0].Form
	}
	return c, nil
}

// countChunk reports as candidates the soups that may have lasted for the least lifespan.
func (c *counter) countChunk(ctx context.Context, part chunk, least int64) (tally, error) {
	t := newTally(part.soupRange)
	// recent spares most objects a look in the tally's map. The common ones each have a place of their own.
	var recent [32]*Kind
	for number := part.First; number < part.End; number++ {
		if err := c.checkForm(part, number); err != nil {
			return t, err
		}
		generation, settled := c.byEngine(part, number)
		if !settled {
			t.Finished++
			generation, settled = c.afterStepper(part, number)
		}
		if settled && part.reruns(number) {
			if err := c.rerun(ctx, number); err != nil {
				return t, err
			}
		}
		if !settled && part.batch != nil {
			generation, settled = c.fromStart(number)
		}
		if !settled {
			if err := c.job.identifyInto(ctx, &t, number); err != nil {
				return t, err
			}
			continue
		}
		for _, object := range c.found {
			kind := &recent[(object.Population*object.Period+int(object.Width*object.Height))%len(recent)]
			if *kind == nil || (*kind).Code != object.Code {
				*kind = t.kind(object.Code, object.Name)
			}
			(*kind).note(number, 1)
		}
		if int64(generation) >= least {
			t.Candidates = append(t.Candidates, candidate{Lifespan: Lifespan{number, int64(generation)}})
		}
	}
	return t, nil
}

// byEngine finds the objects of a soup, if the search's own engine settles it.
func (c *counter) byEngine(part chunk, number int64) (generation uint32, settled bool) {
	if part.batch == nil {
		return c.fromStart(number)
	}
	result := &part.results[number-part.First]
	if result.Outcome != soups.Settled {
		return 0, false
	}
	gliders := soups.Of(part.batch.Gliders, result.Gliders)
	if c.flights.MayMeet(gliders) {
		return 0, false
	}
	if classified := c.classify(soups.Of(part.batch.Cells, result.Cells)); !classified {
		return 0, false
	}
	for range gliders {
		c.found = append(c.found, objects.Object{Form: c.glider})
	}
	return result.Generation, true
}

// afterStepper gives the arena a soup that a device did not settle, as it was left.
func (c *counter) afterStepper(part chunk, number int64) (generation uint32, settled bool) {
	if part.batch == nil {
		return 0, false
	}
	result := &part.results[number-part.First]
	if result.Outcome != soups.Unfinished {
		return 0, false
	}
	cells, gliders := soups.Of(part.batch.Cells, result.Cells), soups.Of(part.batch.Gliders, result.Gliders)
	if c.flights.MayMeet(gliders) {
		return 0, false
	}
	return c.fromArena(arena.State{Generation: result.Generation, Cells: cells, Gliders: gliders})
}

func (c *counter) fromStart(number int64) (generation uint32, settled bool) {
	c.start = c.job.appendStart(c.start[:0], number)
	return c.fromArena(arena.State{Cells: c.start})
}

func (c *counter) fromArena(state arena.State) (generation uint32, settled bool) {
	ash := c.arena.Settle(state)
	if ash == nil {
		return 0, false
	}
	if classified := c.classify(ash.Cells); !classified {
		return 0, false
	}
	for _, ship := range ash.Ships {
		if ship.IsGlider() {
			c.found = append(c.found, objects.Object{Form: c.glider})
			continue
		}
		c.rows = c.rows[:0]
		for _, cells := range ship.Rows() {
			c.rows = append(c.rows, uint64(cells))
		}
		c.found, settled = c.classifier.AppendRows(c.found, c.rows, 1)
		if !settled {
			return 0, false
		}
	}
	return ash.Generation, true
}

// classify starts a soup's objects with those of cells that repeat.
func (c *counter) classify(words []soups.Word) (settled bool) {
	c.found = c.found[:0]
	if len(words) == 0 {
		return true
	}
	box := boundsOf(words)
	left, top, stride := int(box.X), int(box.Y), int(box.Width/64+1)
	size := stride * int(box.Height)
	// The last word's empty half may fall past the end.
	c.rows = slices.Grow(c.rows[:0], size+1)[:size+1]
	clear(c.rows)
	for _, word := range words {
		x := uint(int(word.X) - left)
		at := c.rows[(int(word.Y)-top)*stride+int(x/64):]
		at[0] |= uint64(word.Bits) << (x % 64)
		at[1] |= uint64(word.Bits) >> (64 - x%64)
	}
	c.found, settled = c.classifier.AppendRows(c.found, c.rows[:size], stride)
	return settled
}

// boundsOf holds the places of one or more words, and their live cells.
func boundsOf(words []soups.Word) life.Rect {
	left, top, right, bottom := math.MaxInt, math.MaxInt, math.MinInt, math.MinInt
	for _, word := range words {
		left, right = min(left, int(word.X)), max(right, int(word.X)+bits.Len32(word.Bits))
		top, bottom = min(top, int(word.Y)), max(bottom, int(word.Y)+1)
	}
	return life.Rect{X: int64(left), Y: int64(top), Width: int64(right - left), Height: int64(bottom - top)}
}
