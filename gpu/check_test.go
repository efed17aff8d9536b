package gpu

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/shaders"
)

// briefStrips is quick to compile.
var briefStrips = shaders.Shape{Layout: shaders.Strips, Generations: 2, Words: 4, Rows: 2, Height: 256, Lanes: 8}

func isFailedCheck(err error) bool {
	_, failed := errors.AsType[gpuloss.FailedCheck](err)
	return failed && errors.Is(err, ErrLost)
}

var gate = regexp.MustCompile(` [&|^] `)

// withOneGateChanged picks one of the logic's.
func withOneGateChanged(glsl string, random *rand.Rand) string {
	start := strings.Index(glsl, "void advance0(")
	gates := gate.FindAllStringIndex(glsl[start:start+strings.Index(glsl[start:], "\n}")], -1)
	at := start + gates[random.IntN(len(gates))][0] + 1
	changed := map[byte]string{'&': "|", '|': "&", '^': "&"}[glsl[at]]
	return glsl[:at] + changed + glsl[at+1:]
}

// A glider meets few of a kernel's gates, so only the trial can tell.
func TestAKernelWithOneGateChangedStepsNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 12 {
		rule, _, err := life.ParseRule([]string{"B3/S23", "B36/S23", "B2-a/S12"}[i%3])
		assert.OK(t, err)
		edit := func(glsl string) string { return withOneGateChanged(glsl, random) }
		tuning := Tuning{Shape: briefStrips, Test: shaderspec.Test{EditSource: edit}}
		engine := assert.Must(open(t).NewTunedEngine(life.Config{Rule: rule}, tuning))(t)
		assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(0, 0)))
		if err := engine.Step(t.Context(), 2); !isFailedCheck(err) {
			t.Errorf("change %d gave %v", i, err)
		}
		if census, err := engine.Census(t.Context(), engine.Universe().Bounds()); !isFailedCheck(err) {
			t.Errorf("a census then gave %+v, %v", census, err)
		}
	}
}

func replacing(right, wrong string) Tuning {
	edit := func(glsl string) string { return strings.Replace(glsl, right, wrong, 1) }
	return Tuning{Shape: briefStrips, Test: shaderspec.Test{EditSource: edit}}
}

func TestTheTrialCoversWhatAKernelReports(t *testing.T) {
	for right, wrong := range map[string]string{
		"nearLeft ? 8u":                     "nearLeft ? 0u",
		"partsOf(changed) << 8":             "partsOf(live) << 8",
		"uint(generation)], population);":   "uint(generation)], population & ~1u);",
		"y >= grid.y && y < grid.w ? 0xfff": "y >= grid.y && y <= grid.w ? 0xfff",
	} {
		tuning := replacing(right, wrong)
		config := life.Config{Universe: life.Universe{Width: 100, Height: 100}}
		engine := assert.Must(open(t).NewTunedEngine(config, tuning))(t)
		assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(0, 0)))
		var rows [][2]int64
		err := engine.(tiles.Sampler).StepSampling(t.Context(), 2, rowsOf(1, &rows))
		if !isFailedCheck(err) || rows != nil {
			t.Errorf("with %q: got %v and %v", wrong, rows, err)
		}
	}
}

// This fault spares the trial, whose tiles have no neighbours across an edge.
func TestTheFirstPassOfALongStepIsChecked(t *testing.T) {
	tuning := replacing("y < 0 ? slotsAbove", "y < 0 ? (grid.y == 0 && grid.z >= 256 ? slotsBeside : slotsAbove)")
	run := longRun{rule: "B3/S23:T512", soup: torusOf(512).Bounds(), density: 0.4}
	onDevice, onHost := engines(openAsHardware(t), tuning), hostScheduled(engines(open(t), tuning))
	for _, newEngine := range []lifetest.Constructor{onDevice, onHost} {
		engine := run.start(t, newEngine, 0)
		if err := engine.Step(t.Context(), 1e5); !isFailedCheck(err) || engine.Generation() > 1000 {
			t.Errorf("got %v at generation %d", err, engine.Generation())
		}
	}
}

func TestTheLastPassIsCheckedBeforeItIsCountedOrSaved(t *testing.T) {
	for name, leave := range map[string]func(life.Engine) error{
		"census": func(engine life.Engine) error {
			_, err := engine.Census(t.Context(), engine.Universe().Bounds())
			return err
		},
		"save": func(engine life.Engine) error {
			_, err := engine.Occupied(t.Context())
			return err
		},
	} {
		run := longRun{rule: "B3/S23:T200", soup: torusOf(200).Bounds(), density: 0.4}
		engine := run.start(t, engines(open(t), Tuning{Shape: briefStrips}), 0)
		assert.OK(t, engine.Step(t.Context(), 2))
		assert.OK(t, engine.Step(t.Context(), 2))
		cells, side := engine.(tiles.Tiled).Store()
		tile := make([]tiles.Cells, 1)
		assert.OK(t, cells.Download(side, firstSlots(1), tile))
		tile[0][77*tiles.RowWords] ^= 1 << 9
		assert.OK(t, cells.Upload(side, firstSlots(1), tile))
		if err := leave(engine); !isFailedCheck(err) {
			t.Errorf("a %s of a flipped cell gave %v", name, err)
		}
	}
}

func TestAWrongSoupOrCensusIsNoticed(t *testing.T) {
	for file, fault := range map[string][2]string{
		"fill.comp": {"word | fair", "word & fair"}, "count.comp": {"counts.z + counts.w", "counts.z"},
	} {
		device := open(t)
		helper := device.profile.regions.of(file)
		helper.Planes = 1
		assert.OK(t, device.do(func() error {
			wrong, err := device.programs.linked(strings.Replace(shaders.Helper(helper), fault[0], fault[1], 1))
			assert.Must(device.programs.helper(helper))(t)
			device.programs.helpers[helper] = wrong
			return err
		}))
		engine := assert.Must(device.NewEngine(life.Config{Universe: torusOf(200)}))(t)
		err := engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{Density: 0.5})
		if err == nil {
			_, err = engine.Census(t.Context(), engine.Universe().Bounds())
		}
		if !isFailedCheck(err) {
			t.Errorf("a wrong %s gave %v", file, err)
		}
	}
}

func TestEachMakerHasAShapeForEachKindOfPass(t *testing.T) {
	highLife, _, err := life.ParseRule("B36/S23")
	assert.OK(t, err)
	for _, c := range []struct {
		renderer string
		rule     life.Rule
		tiles    int
		compare  bool
		want     string
	}{
		{"NVIDIA H200/PCIe/SSE2", life.Rule{}, 65536, false, "columns-g16-w8-r9-i3"},
		{"NVIDIA H200/PCIe/SSE2", life.Rule{}, 256, false, "columns-g16-w8-r3-i3"},
		{"NVIDIA H200/PCIe/SSE2", life.Rule{}, 65536, true, "columns-g16-w8-r3-i3"},
		{"GeForce RTX 4070", highLife, 65536, false, "columns-g16-w8-r3-i3"},
		{"AMD Radeon Graphics (renoir, DRM 3.57, 6.8.0-1008-nvidia)", life.Rule{}, 256, true, "columns-g16-w8-r5"},
		{"AMD Radeon RX 6800", life.Rule{}, 9, false, "columns-g16-w8-r3"},
		{"Mesa Intel(R) Xe Graphics (TGL GT2)", life.Rule{}, 65536, false, "columns-g16-w8-r3"},
	} {
		p := hardwareProfile(gpus.MakerOf(c.renderer), 132)
		config := life.Config{Rule: c.rule}
		k := newKernels(config, assert.Must(compileRule(config, &p))(t), Tuning{}, &p)
		if got := k.shapeFor(variant{compare: c.compare}, c.tiles).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// Each soup here runs for ever, at 50 microseconds a generation, with 64 side by side.
func TestNoRoundOfEndlessSoupsMeetsTheWatchdog(t *testing.T) {
	var pace soupPace
	shape := hardwareProfile(gpus.OtherMaker, 0).soups
	pace.start(shape)
	for range 20 {
		round := pace.next()
		took := time.Duration(groupsFor(round.soups, 64)*round.generations) * 50 * time.Microsecond
		if took > 1500*time.Millisecond {
			t.Fatalf("a round of %+v takes %v", round, took)
		}
		pace.learn(round, took.Seconds()/roundTime.Seconds())
	}
	pace.start(shape)
	for range 20 {
		pace.learn(pace.next(), 0.01)
	}
	if got := pace.next(); got != (roundSize{hardwareSoups.soups, mostSoupGenerations}) {
		t.Errorf("on a fast GPU, rounds stay at %+v", got)
	}
}
