package objects

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const (
	block   = "xs4_33"
	blinker = "xp2_7"
	glider  = "xq4_153"
	pulsar  = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
)

func TestKnownObjectsInEveryPhase(t *testing.T) {
	for _, test := range []struct {
		name, rule, rle string
		want            census
	}{
		{"bi-block", "B3/S23", "2ob2o$2ob2o!", census{block: 2}},
		{"traffic light", "B3/S23", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", census{blinker: 4}},
		{"beacon", "B3/S23", "2o$2o$2b2o$2b2o!", census{"xp2_318c": 1}},
		{"ship-tie", "B3/S23", "2o$obo$b2o$3b2o$3bobo$4b2o!", census{"xs12_g8o653z11": 1}},
		{"carrier", "B3/S23", "2o$o2bo$2b2o!", census{"xs6_39c": 1}},
		{"block on table", "B3/S23", "2b2o$2b2o2$4o$o2bo!", census{"xs10_32qr": 1}},
		{"pulsar", "B3/S23",
			"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
			census{pulsar: 1}},
		{"MWSS", "B3/S23", "3bo$bo3bo$o$o4bo$5o!", census{"xq4_27dee6": 1}},
		{"gliders in one track", "B3/S23", "bo$2bo$3o2$5bo$6bo$4b3o!", census{glider: 2}},
		{"wider than a word", "B3/S23", strings.Repeat("2ob", 40) + "$" + strings.Repeat("2ob", 40) + "!",
			census{block: 40}},
		{"moon", "B2/S", "bo$o$o$bo!", census{"xq1_69": 1}},
		{"birth on opposite corners", "B2n/S0", "o2$2bo!", census{"": 1}},
		{"no birth on opposite corners", "B2e/S0", "o2$2bo!", census{"xs1_1": 2}},
		{"duoplet", "B2e/S", "o$bo!", census{"xp2_12": 1}},
		{"glider round a torus", "B3/S23:T8,8", "bo$2bo$3o!", census{glider: 1}},
		{"glider near itself", "B3/S23:T5,5", "bo$2bo$3o!", census{glider: 1}},
		{"blocks all round a torus", "B3/S23:T9,6", "2ob2ob2o$2ob2ob2o2$2ob2ob2o$2ob2ob2o!", census{block: 6}},
		{"stripes round a torus", "B3/S23:T4,4", "4o2$4o!", census{"xs8_f0f": 1}},
		{"block between walls", "B3/S23:P2,2", "2o$2o!", census{block: 1}},
		{"table against a wall", "B3/S23:P12,2", "4o3b2o$o2bo3b2o!", census{"xs6_9f": 1, block: 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			engine := engineOf(t, test.rule, test.rle)
			c := newClassifier(t, engine.Rule())
			for range 32 {
				wantCensus(t, separate(t, c, engine), test.want)
				if t.Failed() || test.want[""] > 0 {
					return
				}
				assert.OK(t, engine.Step(t.Context(), 1))
			}
		})
	}
}

func TestObjectsSayWhereAndHowTheyMove(t *testing.T) {
	// A glider that flies down and to the left, at (70, 1).
	words := []uint64{0, 0, 0, 0b010 << 6, 0, 0b001 << 6, 0, 0b111 << 6}
	found, settled := newClassifier(t, life.Rule{}).AppendRows(nil, words, 2)
	if !settled || len(found) != 1 {
		t.Fatalf("got %v", censusOf(found))
	}
	got := found[0]
	if got.Name != "glider" || got.Period != 4 || got.DX != -1 || got.DY != 1 || got.Population != 5 ||
		got.Bounds() != (life.Rect{X: 70, Y: 1, Width: 3, Height: 3}) ||
		got.envelope.bounds != (life.Rect{X: -1, Width: 4, Height: 4}) || !got.within.isPlane() {
		t.Errorf("got %+v at %v", *got.Form, got.Bounds())
	}
}

func TestOnlyObjectsThatLeanOnAnEdgeNeedIt(t *testing.T) {
	for _, object := range separate(t, newClassifier(t, life.Rule{}), engineOf(t, "B3/S23:P7,2", "4ob2o$o2bob2o!")) {
		if object.within.isPlane() != (object.Code == block) {
			t.Errorf("%s: is stepped within %+v", object.Code, object.within)
		}
	}
}

func TestWhatDoesNotRecurIsUnsettled(t *testing.T) {
	for name, test := range map[string][2]string{
		"R-pentomino":          {"B3/S23", "b2o$2o$bo!"},
		"spark":                {"B3/S23", "o!"},
		"pre-block":            {"B3/S23", "2o$o!"},
		"blinker by a block":   {"B3/S23", "3ob2o$4b2o!"},
		"glider at a block":    {"B3/S23", "bo$2bo$3o2$3b2o$3b2o!"},
		"explosion":            {"B1/S", "o!"},
		"blinker on a wall":    {"B3/S23:P9,1", "3o!"},
		"pre-block on a torus": {"B3/S23:T4,9", "2o$o!"},
	} {
		engine := engineOf(t, test[0], test[1])
		if got := censusOf(separate(t, newClassifier(t, engine.Rule()), engine)); !maps.Equal(got, census{"": 1}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheLongestPeriodIsALimit(t *testing.T) {
	engine := engineOf(t, "B3/S23", "2bo4bo$2ob4ob2o$2bo4bo!")
	for period, code := range map[int]string{1: "", 14: "", 15: "xp15_4r4z4r4"} {
		wantCensus(t, separate(t, assert.Must(NewClassifier(life.Rule{}, period))(t), engine), census{code: 1})
	}
}

func TestEveryPhaseAndOrientationHasOneCode(t *testing.T) {
	entries := slices.DeleteFunc(pattern.Library(), func(entry pattern.Entry) bool {
		return !slices.Contains([]string{"still life", "oscillator", "spaceship"}, entry.Kind)
	})
	c := newClassifier(t, life.Rule{})
	rapid.Check(t, func(r *rapid.T) {
		source := assert.Must(rapid.SampledFrom(entries).Draw(r, "entry").Open())(t)
		first, _, err := c.Separate(t.Context(), source, life.Universe{})
		assert.OK(t, err)
		source = source.Turn(rapid.IntRange(0, 3).Draw(r, "turns"))
		if rapid.Bool().Draw(r, "mirror") {
			source = source.Mirror()
		}
		engine := assert.Must(cpuref.New(life.Config{}))(t)
		assert.OK(t, source.Place(t.Context(), engine))
		assert.OK(t, engine.Step(t.Context(), rapid.Int64Range(0, 46).Draw(r, "generations")))
		found := separate(t, c, engine)
		if len(found) != 1 || found[0].Code == "" || !maps.Equal(censusOf(found), censusOf(first)) {
			r.Fatalf("got %v, and at first %v", censusOf(found), censusOf(first))
		}
		drawn := assert.Must(life.NewBitmap(life.Rect{Width: 64, Height: 64}))(t)
		draw(drawn, decoded(t, found[0].Code), 0, 0)
		words, wordsPerRow := wordsOf(drawn)
		if again, _ := c.AppendRows(nil, words, wordsPerRow); !maps.Equal(censusOf(again), censusOf(found)) {
			r.Fatalf("%s decodes to %v", found[0].Code, censusOf(again))
		}
	})
}

func TestNeighboursAreSettledExactlyWhenTheyRecur(t *testing.T) {
	const pentadecathlon = "xp15_4r4z4r4"
	c, area := newClassifier(t, life.Rule{}), life.Rect{Width: 64, Height: 48}
	outcomes := map[bool]int{}
	for offset := range int64(5 * 12) {
		cells := assert.Must(life.NewBitmap(area))(t)
		draw(cells, decoded(t, pentadecathlon), 20, 20)
		draw(cells, decoded(t, blinker), 24+offset%5, 13+offset/5)
		engine := assert.Must(cpuref.New(life.Config{}))(t)
		assert.OK(t, engine.Write(t.Context(), cells))
		found := separate(t, c, engine)
		assert.OK(t, engine.Step(t.Context(), 30))
		recurs := assert.Must(engine.Read(t.Context(), area))(t).Equal(cells)
		if recurs != maps.Equal(censusOf(found), census{pentadecathlon: 1, blinker: 1}) {
			t.Errorf("offset %d: got %v, and recurrence is %v", offset, censusOf(found), recurs)
		}
		outcomes[recurs]++
	}
	if len(outcomes) != 2 {
		t.Errorf("want both outcomes, got %v", outcomes)
	}
}

func TestPseudoObjectsNeedUpToFourGroups(t *testing.T) {
	// Gabriel Nivasch's still lifes, which no fewer groups can split.
	for rle, want := range map[string]int{
		"6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!":     5,
		"8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!": 4,
	} {
		found := separate(t, newClassifier(t, life.Rule{}), engineOf(t, "B3/S23", rle))
		if len(found) != want || censusOf(found)[""] > 0 {
			t.Errorf("%s: got %v, want %d objects", rle, censusOf(found), want)
		}
	}
}

// checkAgainstReference requires that the objects hold each cell once, and that a
// grid of still lifes and oscillators recurs when all their periods have passed.
func checkAgainstReference(t *testing.T, engine life.Engine, found []Object) {
	t.Helper()
	area := engine.Universe().Bounds()
	drawn, population := assert.Must(life.NewBitmap(area))(t), 0
	for _, object := range found {
		draw(drawn, object.Cells(), object.X, object.Y)
		population += object.Population
	}
	if !drawn.Equal(assert.Must(engine.Read(t.Context(), area))(t)) ||
		int64(population) != drawn.Census(engine.Universe()).Population {
		t.Fatalf("%v does not hold each cell once", censusOf(found))
	}
	if censusOf(found)[""] > 0 || slices.ContainsFunc(found, func(o Object) bool { return o.Moves() }) {
		return
	}
	together := 1
	for _, object := range found {
		for step := together; together%object.Period != 0; {
			together += step
		}
	}
	assert.OK(t, engine.Step(t.Context(), int64(together)))
	if !assert.Must(engine.Read(t.Context(), area))(t).Equal(drawn) {
		t.Fatalf("%v has not recurred after %d generations", censusOf(found), together)
	}
}

func TestSoupsOnSmallGridsAgreeWithTheReference(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B36/S125", "B2n3/S23-q", "B2-a/S12"} {
		rule, _, err := life.ParseRule(ruleText)
		assert.OK(t, err)
		c := newClassifier(t, rule)
		for seed := range int64(120) {
			universe := life.Universe{Edges: life.Edges(seed % 2), Width: 1 + seed%23, Height: 1 + seed%17}
			// With a budget of its own, an engine does not ask the system for one.
			engine := assert.Must(cpuref.New(life.Config{Rule: rule, Universe: universe, MaxMemory: 1 << 24}))(t)
			assert.OK(t, engine.Fill(t.Context(), universe.Bounds(), life.Soup{Seed: uint64(seed), Density: 0.4}))
			assert.OK(t, engine.Step(t.Context(), 300))
			found := separate(t, c, engine)
			before := assert.Must(engine.Read(t.Context(), universe.Bounds()))(t)
			checkAgainstReference(t, engine, found)
			assert.OK(t, engine.Step(t.Context(), 2))
			after := assert.Must(engine.Read(t.Context(), universe.Bounds()))(t)
			if after.Equal(before) && censusOf(found)[""] > 0 {
				t.Errorf("%s%s, seed %d has settled, but is %v", ruleText, universe.Suffix(), seed, censusOf(found))
			}
		}
	}
}

func TestATorusHasTheSameCensusWhereverItIsCut(t *testing.T) {
	universe := life.Universe{Edges: life.Torus, Width: 300, Height: 211}
	engine, c := fastEngine(t, universe), newClassifier(t, life.Rule{})
	runSoup(t, engine, 300, 1, 20000)
	found := separate(t, c, engine)
	if counts := censusOf(found); counts[""] > 0 || counts[block] < 64 {
		t.Fatalf("got %v", counts)
	}
	for shift := range int64(20) {
		moved := assert.Must(life.NewBitmap(universe.Bounds()))(t)
		for _, object := range found {
			draw(moved, object.Cells(), object.X+7*shift, object.Y+5*shift)
		}
		assert.OK(t, engine.Write(t.Context(), moved))
		again := separate(t, c, engine)
		wantCensus(t, again, censusOf(found))
		checkAgainstReference(t, engine, again)
	}
}

func TestRowsGiveTheSameObjectsAsAReader(t *testing.T) {
	type place struct {
		code   string
		bounds life.Rect
	}
	places := func(found []Object, dx, dy int64) map[place]bool {
		set := map[place]bool{}
		for _, object := range found {
			set[place{object.Code, object.Bounds().Translate(dx, dy)}] = true
		}
		return set
	}
	warm, engine := newClassifier(t, life.Rule{}), fastEngine(t, life.Universe{})
	for seed := range 40 {
		// Some are small enough to compare every pair, and some need the index.
		runSoup(t, engine, 16+int64(seed%4/3)*350, seed, 6000)
		area := life.Rect{X: -192, Y: -190, Width: 256 + int64(seed)*4, Height: 380}
		cells := assert.Must(engine.Read(t.Context(), area))(t)
		assert.OK(t, engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{}))
		assert.OK(t, engine.Write(t.Context(), cells))
		words, wordsPerRow := wordsOf(cells)
		got, _ := warm.AppendRows(nil, words, wordsPerRow)
		want := separate(t, newClassifier(t, life.Rule{}), engine)
		if len(got) != len(want) || !maps.Equal(places(got, area.X, area.Y), places(want, 0, 0)) {
			t.Errorf("seed %d: got %v, want %v", seed, censusOf(got), censusOf(want))
		}
	}
}

func TestSmallFragmentsAreTakenWhole(t *testing.T) {
	// Under the second rule, the corners of a 5x5 window are near its middle.
	for _, text := range []string{"B3/S23", "B2n3/S23"} {
		rule, _, err := life.ParseRule(text)
		assert.OK(t, err)
		c, random := newClassifier(t, rule), rand.New(rand.NewPCG(1, 2))
		for range 200 {
			words, set := make([]uint64, 24), &sparse.Set{}
			for range 100 {
				x, y := random.Int64N(128), random.Int64N(12)
				words[2*y+x/64] |= 1 << (x % 64)
				set.Add(sparse.Pt(x, y))
			}
			c.layout.reset(life.Universe{})
			c.takeSquares(set)
			want := slices.Clone(c.layout.clusters)
			c.layout.reset(life.Universe{})
			c.takeRows(words, 2)
			isMissing := func(fragment cluster) bool { return !slices.Contains(c.layout.clusters, fragment) }
			if len(c.layout.clusters) != len(want) || slices.ContainsFunc(want, isMissing) {
				t.Fatalf("under %s, the rows %x have other fragments", text, words)
			}
		}
	}
}

func TestAnUnsettledFieldLosesNoCell(t *testing.T) {
	engine := fastEngine(t, life.Universe{Edges: life.Torus, Width: 100, Height: 90})
	runSoup(t, engine, 100, 1, 50)
	found := separate(t, newClassifier(t, life.Rule{}), engine)
	if censusOf(found)[""] == 0 {
		t.Errorf("got %v", censusOf(found))
	}
	checkAgainstReference(t, engine, found)
}

func TestTheCacheIsBounded(t *testing.T) {
	c := newClassifier(t, life.Rule{})
	c.AppendRows(nil, []uint64{0b111}, 1)
	c.cache.bytes = cacheBytes
	found, _ := c.AppendRows(nil, []uint64{0b11011, 0b11011}, 1)
	wantCensus(t, found, census{block: 2})
	if len(c.cache.forms) != 2 || c.cache.bytes >= cacheBytes {
		t.Errorf("want only the block and the bi-block, got %d forms in %d bytes", len(c.cache.forms), c.cache.bytes)
	}
}

func TestCellsMayBeFarApart(t *testing.T) {
	engine := fastEngine(t, life.Universe{})
	far := life.MaxCoordinate - 1000
	corners := []sparse.Point{{X: -far, Y: -far}, {X: -1, Y: -1}, {X: 1<<32 - 1, Y: -1}, {X: far, Y: far}}
	for _, corner := range corners {
		cells := assert.Must(life.NewBitmap(life.Rect{X: corner.X, Y: corner.Y, Width: 2, Height: 2}))(t)
		draw(cells, decoded(t, block), corner.X, corner.Y)
		assert.OK(t, engine.Write(t.Context(), cells))
	}
	found := separate(t, newClassifier(t, life.Rule{}), engine)
	wantCensus(t, found, census{block: len(corners)})
	for _, object := range found {
		if !slices.Contains(corners, sparse.Pt(object.X, object.Y)) {
			t.Errorf("a block is at %v", object.Bounds())
		}
	}
}

func TestANarrowTorusMayBeOfAnyLength(t *testing.T) {
	for _, length := range []int64{1 << 30, 1 << 32, life.MaxCoordinate} {
		for _, size := range []sparse.Point{{X: length, Y: 3}, {X: 3, Y: length}} {
			engine := fastEngine(t, life.Universe{Edges: life.Torus, Width: size.X, Height: size.Y})
			assert.OK(t, engine.Fill(t.Context(), life.Rect{Width: 2, Height: 2}, life.Soup{Density: 1}))
			wantCensus(t, separate(t, newClassifier(t, life.Rule{}), engine), census{block: 1})
		}
	}
}

func TestAnObjectIsWholeAcrossTheEdgeOfAVastTorus(t *testing.T) {
	const side = 1 << 40
	engine := fastEngine(t, life.Universe{Edges: life.Torus, Width: side, Height: side})
	// The two blocks of a beacon, in the phase in which they have no cell near each other.
	for _, cell := range []sparse.Point{
		{X: -2, Y: 0}, {X: -1, Y: 0}, {X: -2, Y: 1}, {X: 1, Y: 2}, {X: 0, Y: 3}, {X: 1, Y: 3},
	} {
		x := axis{-side / 2, side}.wrap(side/2 + cell.X)
		assert.OK(t, engine.Fill(t.Context(), life.Rect{X: x, Y: cell.Y, Width: 1, Height: 1}, life.Soup{Density: 1}))
	}
	wantCensus(t, separate(t, newClassifier(t, life.Rule{}), engine), census{"xp2_318c": 1})
}

func TestACancelledCallLeavesTheClassifierSound(t *testing.T) {
	engine, c := engineOf(t, "B3/S23", "2bo4bo$2ob4ob2o$2bo4bo!"), newClassifier(t, life.Rule{})
	ctx, cancel := context.WithCancel(t.Context())
	if _, _, err := c.Separate(ctx, cancelsOnRead{engine, cancel}, life.Universe{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantCensus(t, separate(t, c, engine), census{"xp15_4r4z4r4": 1})
}

type cancelsOnRead struct {
	life.Reader
	cancel func()
}

func (r cancelsOnRead) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	defer r.cancel()
	return r.Reader.Read(ctx, area)
}

func TestUnsuitableRulesAndGridsAreRefused(t *testing.T) {
	for ruleText, want := range map[string]string{
		"B03/S23": "birth in empty space", "B3/S23:K8*,8": "twisted or shifted",
		"B3/S23:T8+1,8": "twisted or shifted", "B3/S23:S8": "twisted or shifted",
	} {
		rule, universe, err := life.ParseRule(ruleText)
		assert.OK(t, err)
		c, err := NewClassifier(rule, testPeriod)
		if err == nil {
			_, _, err = c.Separate(t.Context(), engineOf(t, "B3/S23", "o!"), universe)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", ruleText, err, want)
		}
	}
}

func TestASearchForGroupsThatGivesUpNamesNoObject(t *testing.T) {
	c := newClassifier(t, life.Rule{})
	c.mostTrials = 2
	found := separate(t, c, engineOf(t, "B3/S23", "2ob2o$2ob2o!"))
	wantCensus(t, found, census{Unclassified: 1})
}
