package arena

import (
	"maps"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/soups"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

type cellSet map[[2]int64]bool

func (s cellSet) addRow(x, y int, cells uint32) {
	for ; cells != 0; cells &= cells - 1 {
		s[[2]int64{int64(x + bits.TrailingZeros32(cells)), int64(y)}] = true
	}
}

func setOf(words []soups.Word, ships []Ship) cellSet {
	set := cellSet{}
	for _, word := range words {
		set.addRow(int(word.X), int(word.Y), word.Bits)
	}
	for _, ship := range ships {
		for y, cells := range ship.Rows() {
			set.addRow(ship.X, ship.Y+y, cells)
		}
	}
	return set
}

func cellsIn(t *testing.T, engine life.Engine) cellSet {
	set := cellSet{}
	for _, area := range assert.Must(engine.Occupied(t.Context()))(t) {
		cells := assert.Must(engine.Read(t.Context(), area))(t)
		for y := area.Y; y < area.Bottom(); y++ {
			for x, length := range cells.Runs(y) {
				for i := range length {
					set[[2]int64{x + i, y}] = true
				}
			}
		}
	}
	return set
}

// checkAsh compares ash with the plane, at its generation and long after.
func checkAsh(t *testing.T, rule life.Rule, start []soups.Word, ash *Ash) {
	t.Helper()
	engine := assert.Must(cpusimd.New(life.Config{Rule: rule}, cpusimd.Options{Threads: 1}))(t)
	defer func() { assert.OK(t, engine.Close()) }()
	first := assert.Must(life.NewBitmap(life.Rect{X: -256, Y: -256, Width: 512, Height: 512}))(t)
	for cell := range setOf(start, nil) {
		first.Set(cell[0], cell[1], true)
	}
	assert.OK(t, engine.Write(t.Context(), first))
	ships, later := slices.Clone(ash.Ships), ash.Period*(400/ash.Period+1)
	for _, generations := range []uint32{ash.Generation, later} {
		assert.OK(t, engine.Step(t.Context(), int64(generations)))
		if got, want := setOf(ash.Cells, ships), cellsIn(t, engine); !maps.Equal(got, want) {
			t.Fatalf("generation %d: %d cells differ from the plane's %d", engine.Generation(), len(got), len(want))
		}
		for i := range ships {
			for range later / passLength {
				ships[i].advance()
			}
		}
	}
}

func startOf(number int, symmetry apgsoup.Symmetry) []soups.Word {
	return soups.AppendStart(nil, new(apgsoup.ID{Root: "benchseed", Number: uint64(number), Symmetry: symmetry}.Soup()))
}

func TestSoupsSettleAsOnThePlane(t *testing.T) {
	for _, c := range []struct {
		rule, symmetry string
		soups          int
	}{
		{"B3/S23", "C1", 80}, {"B3/S23", "D8_1", 30}, {"B3/S23", "1x256", 5}, {"B36/S23", "C1", 30},
		{"B3678/S34678", "C1", 10}, {"B2-a/S12", "C1", 3}, {"B3/S2-i34q", "C1", 3}, {"B3/S", "C1", 2},
	} {
		t.Run(c.rule+" "+c.symmetry, func(t *testing.T) {
			rule, _, err := life.ParseRule(c.rule)
			assert.OK(t, err)
			arena, symmetry := New(rule), assert.Must(apgsoup.ParseSymmetry(c.symmetry))(t)
			for number := range c.soups {
				start := startOf(number, symmetry)
				ash := arena.Settle(State{Cells: start})
				if ash == nil {
					t.Fatalf("soup %d did not settle", number)
				}
				checkAsh(t, rule, start, ash)
			}
		})
	}
}

// draw takes rows of dots and o's, parted by spaces.
func draw(x, y int16, picture string) (words []soups.Word) {
	for row, text := range strings.Fields(picture) {
		word := soups.Word{X: x, Y: y + int16(row)}
		for i, cell := range text {
			if cell == 'o' {
				word.Bits |= 1 << i
			}
		}
		words = append(words, word)
	}
	return words
}

const (
	southEast, southWest = ".o. ..o ooo", ".o. o.. ooo"
	eastward             = "o..o. ....o o...o .oooo"
)

func TestRemovedShipsStillHitAndMiss(t *testing.T) {
	arena := New(life.Rule{})
	// This teaches it the lightweight spaceship.
	arena.Settle(State{Cells: draw(0, 0, eastward)})
	for offset := int16(-16); offset <= 16; offset++ {
		for _, other := range [][]soups.Word{
			draw(90+offset, 90, "oo oo"), draw(150, offset, southWest),
			draw(-100, 100+offset, eastward), draw(offset, -7, southEast),
		} {
			start := append(draw(0, 0, southEast), other...)
			ash := arena.Settle(State{Cells: start})
			if ash == nil {
				t.Fatalf("%v did not settle", start)
			}
			checkAsh(t, life.Rule{}, start, ash)
		}
	}
}

func TestLongPeriodsAreFound(t *testing.T) {
	ash := New(life.Rule{}).Settle(State{Cells: append(draw(0, 0, "oooooooooo"), draw(0, 40, "o.....o ooooooo")...)})
	if ash == nil || ash.Period%15 != 0 {
		t.Fatalf("a pentadecathlon's ash is %+v", ash)
	}
}

func TestGoingOnFromAStepper(t *testing.T) {
	const sprite = 0b111_100_010
	block := draw(60, 60, "oo oo")
	state := State{Generation: 7, Cells: block, Gliders: []soups.Glider{{Pose: sprite}}}
	arena := New(life.Rule{})
	checkAsh(t, life.Rule{}, append(draw(0, 0, southEast), block...), arena.Settle(state))

	state.Gliders = append(state.Gliders, soups.Glider{X: 80, Pose: 0b111_001_010})
	if arena.Settle(state) != nil {
		t.Error("gliders that will meet were taken as removed")
	}
}

func TestGrowthIsGivenUp(t *testing.T) {
	for name, number := range map[string]int{"B3/S23": 194768, "B2/S": 0, "B1/S1": 0, "B34/S34": 0} {
		rule, _, err := life.ParseRule(name)
		assert.OK(t, err)
		arena := New(rule)
		if ash := arena.Settle(State{Cells: startOf(number, apgsoup.C1)}); ash != nil {
			t.Errorf("%s settled in generation %d", name, ash.Generation)
		}
		if ash := arena.Settle(State{}); ash == nil || len(ash.Cells) > 0 || *arena.present != *new(cpusimd.Field) {
			t.Errorf("%s left cells behind", name)
		}
	}
}

func BenchmarkSettle(b *testing.B) {
	for _, name := range []string{"B3/S23", "B36/S23", "B3/S2-i34q"} {
		b.Run(strings.ReplaceAll(name, "/", ""), func(b *testing.B) {
			rule, _, err := life.ParseRule(name)
			assert.OK(b, err)
			arena, number, unsettled := New(rule), 0, 0
			for ; b.Loop(); number++ {
				if arena.Settle(State{Cells: startOf(number, apgsoup.C1)}) == nil {
					unsettled++
				}
			}
			b.ReportMetric(float64(unsettled), "unsettled")
		})
	}
}
