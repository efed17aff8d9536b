package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/faultygpu"
	"gpulife/life"
	"gpulife/pattern"
)

const (
	// It flies off, and is not at its file's origin.
	glider = "#CXRLE Pos=-7,3 Gen=11\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
	// It is too wide to be kept in memory.
	farApart = "#CXRLE Pos=-7,3 Gen=11\nx = 70003, y = 3, rule = B3/S23\nbo$2bo$3o69997b3o!\n"
	onTorus  = "#CXRLE Pos=-9,2 Gen=1\nx = 3, y = 3, rule = B3/S23:T21,14\nbo$2bo$3o!\n"
	flashing = "#CXRLE Pos=-9,2 Gen=1\nx = 3, y = 3, rule = B03/S23:T21,14\nbo$2bo$3o!\n"
	settling = "x = 3, y = 2, rule = B3/S23\n3o$bo!\n"
	marked   = "#CXRLE Pos=-7,3 Gen=11\nx = 4, y = 3, rule = LifeHistory\n.C$2.AD$AEA!\n"
)

// scenario is a run from a file, in a folder of its own.
type scenario struct {
	name, input, cells string
	config             Config
	// resumes says that some failures must go on from a checkpoint. Otherwise none may.
	resumes bool
}

// outcome is all that a run leaves.
type outcome struct {
	results         []Result
	notes           []string
	saved, stats    string
	stream          bytes.Buffer
	err             error
	savedGeneration int64
}

func (o *outcome) describe() string {
	text := fmt.Sprintf("%v\n%q\n%q\n%q\n", o.err, o.saved, o.stats, &o.stream)
	for _, r := range o.results {
		text += fmt.Sprintln(r.Generation, r.Steps, r.Census, r.States, r.Fate, r.Backend.Engine, r.Backend.DeviceName)
	}
	return text
}

// stepwise makes one generation a slice, so that a checkpoint can follow each.
type stepwise struct{ life.Engine }

func (s stepwise) Step(ctx context.Context, generations int64) error {
	if err := s.Engine.Step(context.WithoutCancel(ctx), min(generations, 1)); err != nil || generations <= 1 {
		return err
	}
	<-ctx.Done()
	return ctx.Err()
}

func inSteps(b machine.Backend) machine.Backend {
	build := b.Build
	b.Build = func(config life.Config, kernel string) (life.Engine, error) {
		engine, err := build(config, kernel)
		return stepwise{engine}, err
	}
	if b.Standby != nil {
		b.Standby = new(inSteps(*b.Standby))
	}
	return b
}

func (s scenario) start(t *testing.T) *start.Start {
	cells := assert.Must(pattern.Read(strings.NewReader(s.cells), "standard input"))(t)
	opened := &start.Start{Pattern: cells, Config: life.Config{Rule: cells.Rule, Universe: cells.Universe}}
	if s.input != start.StandardInput {
		assert.OK(t, pattern.Save(t.Context(), s.input, cells, cells.Header))
		opened.Stamp = start.StampOf(s.input)
		opened.Pattern = assert.Must(pattern.Open(s.input))(t)
	}
	return opened
}

func (s scenario) run(ctx context.Context, t *testing.T, b machine.Backend) *outcome {
	o, config := &outcome{}, s.config
	_ = os.Remove(config.Output)
	config.Start, config.Backend, config.Progress = s.start(t), b, progress.Hidden
	defer func() { assert.OK(t, config.Start.Close()) }()
	if config.CheckpointEvery > 0 {
		config.Backend = inSteps(b)
	}
	config.StatsPath, config.StatsEvery = "a.csv", 2
	config.Notify = func(note string) { o.notes = append(o.notes, note) }
	config.Report = func(result Result) error {
		o.results = append(o.results, result)
		return nil
	}
	if config.Output == "-" {
		config.Stream = &o.stream
	}
	_ = os.Remove(config.StatsPath)
	o.err = Run(ctx, config)
	saved, _ := os.ReadFile(config.Output)
	stats, _ := os.ReadFile(config.StatsPath)
	o.saved, o.stats = string(saved), string(stats)
	if opened, err := pattern.Open(config.Output); err == nil {
		o.savedGeneration = opened.Generation
		assert.OK(t, opened.Close())
	}
	return o
}

func checkpointing(output string) Config {
	return Config{Generations: 3, Output: output, CheckpointEvery: time.Nanosecond}
}

func TestAFailureAtAnyCallGivesTheUnbrokenRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, s := range []scenario{
		{"no output", "-", farApart, Config{Generations: 5}, false},
		{"a large file", "in.rle", farApart, Config{Generations: 5}, false},
		{"no generations", "in.lifesnap", farApart, Config{Output: "in.lifesnap"}, true},
		{"a stream", "in.rle", farApart, Config{Generations: 5, Output: "-"}, false},
		{"a snapshot over its start", "in.lifesnap", farApart, checkpointing("in.lifesnap"), true},
		{"an array over its start", "in.npy", farApart, checkpointing("in.npy"), false},
		{"plaintext", "in.rle", glider, checkpointing("out.cells"), false},
		{"RLE", "-", glider, checkpointing("out.rle.gz"), true},
		{"RLE on a torus", "-", flashing, checkpointing("out.rle"), true},
		{"states", "-", marked, checkpointing("out.rle"), true},
		{"macrocell", "-", glider, checkpointing("out.mc"), true},
		{"macrocell on a torus", "-", onTorus, checkpointing("out.mc"), true},
		{"verifying", "in.rle", onTorus, Config{Generations: 3, Verify: true, Output: "in.rle"}, false},
		{"until stable", "in.rle", settling, Config{Generations: 14, UntilStable: true, Output: "in.rle"}, false},
	} {
		t.Run(s.name, func(t *testing.T) {
			unbroken := s.run(t.Context(), t, machine.Processor(""))
			assert.OK(t, unbroken.err)
			resumed := false
			for gpu := (faultygpu.GPU{FailAt: 1}); ; gpu = (faultygpu.GPU{FailAt: gpu.FailAt + 1}) {
				got := s.run(t.Context(), t, gpu.Backend())
				if !gpu.Failed() {
					break
				}
				notes := strings.Join(got.notes, "\n")
				if got.describe() != unbroken.describe() || strings.Count(notes, faultygpu.Name) != 1 {
					t.Fatalf("call %d: %s\ngot %s\nwant %s", gpu.FailAt, notes, got.describe(), unbroken.describe())
				}
				resumed = resumed || strings.Contains(notes, "going on from generation")
			}
			if resumed != s.resumes {
				t.Errorf("going on from a checkpoint: %v", resumed)
			}
		})
	}
}

func TestWithNoStandbyNothingDoubtfulIsLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	s := scenario{input: "-", cells: glider, config: checkpointing("out.rle")}
	for gpu := (faultygpu.GPU{FailAt: 1}); ; gpu = (faultygpu.GPU{FailAt: gpu.FailAt + 1}) {
		b := gpu.Backend()
		b.Standby = nil
		got := s.run(t.Context(), t, b)
		if !gpu.Failed() {
			break
		}
		good := &outcome{stats: statsHeading}
		if got.saved != "" {
			shorter := s
			shorter.config.Generations = got.savedGeneration - 11
			good = shorter.run(t.Context(), t, machine.Processor(""))
		}
		if !errors.Is(got.err, gpuloss.ErrLost) || got.results != nil || got.saved != good.saved ||
			!strings.HasPrefix(good.stats, got.stats) {
			t.Fatalf("call %d: got %s", gpu.FailAt, got.describe())
		}
	}
}

func TestARunThatBeginsAgainKeepsItsLaterSave(t *testing.T) {
	t.Chdir(t.TempDir())
	s := scenario{input: "-", cells: glider, config: checkpointing("out.cells")}
	want := s.run(t.Context(), t, machine.Processor("")).saved
	counting := faultygpu.GPU{}
	s.run(t.Context(), t, counting.Backend())
	counting.FailNow()

	// The GPU fails as it is closed, and the CPU is interrupted at once.
	ctx, cancel := context.WithCancel(t.Context())
	b := (&faultygpu.GPU{FailAt: counting.FailAt - 1}).Backend()
	b.Standby.Build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := machine.Processor("").NewEngine(config)
		return interrupting{engine, cancel}, err
	}
	got := s.run(ctx, t, b)
	if got.saved != want || !strings.Contains(fmt.Sprint(got.err), "generation 12; out.cells holds generation 14") {
		t.Errorf("got %s", got.describe())
	}
}

type interrupting struct {
	life.Engine
	cancel context.CancelFunc
}

func (i interrupting) Step(ctx context.Context, generations int64) error {
	i.cancel()
	return i.Engine.Step(ctx, generations)
}

func (i interrupting) Census(ctx context.Context, area life.Rect) (life.Census, error) {
	return i.Engine.Census(context.WithoutCancel(ctx), area)
}

func TestAStreamIsSentOnceAndItsMistakesAreFound(t *testing.T) {
	for again, want := range map[string]string{"2,7\n3,9\n": "1,5\n2,7\n3,9\n", "2,8\n3,9\n": "", "2,": ""} {
		var out bytes.Buffer
		r := resender{out: &out}
		assert.Must(r.Write([]byte("1,5\n")))(t)
		mark := r.at
		assert.Must(r.Write([]byte("2,7\n")))(t)
		r.at = mark
		_, err := r.Write([]byte(again))
		err = errors.Join(err, r.checkEnd())
		if want == "" && (err == nil || out.Len() != 8) || want != "" && (err != nil || out.String() != want) {
			t.Errorf("%q gave %q and %v", again, &out, err)
		}
	}
}
