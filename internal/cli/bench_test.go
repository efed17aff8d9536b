package cli

import (
	"testing"
	"time"
)

// postedResult spells out the JSON of a benchmark, so that renaming a field fails here.
type postedResult struct {
	Version, Date, Driver string
	Model                 string `json:"processor_model"`
	Rows                  []struct {
		Engine, Kernel, Pattern, Checksum string
		Size                              int64
		Rate                              float64 `json:"generations_per_second"`
	}
	Verification []struct{ OK bool }
	Compared     *postedResult
}

func TestBenchTimesPatterns(t *testing.T) {
	u := newUser(t)
	// This differs from Life at once, so a short pass will do, which is quick to compile.
	u.write("a.rle", "#CXRLE Pos=5,5 Gen=101\nx = 3, y = 3, rule = B36/S23\n3o2$3o!\n")
	got := decode[postedResult](t, u.output("bench acorn a.rle --gens 2 --repeats 1 --json"))
	if _, err := time.Parse(time.DateOnly, got.Date); err != nil || got.Version == "" || got.Model == "" {
		t.Errorf("got %+v", got)
	}
	contains(t, got.Driver, "OpenGL")
	kernel := decode[infoReport](t, u.output("info --json")).GPU.Kernel
	if len(got.Rows) < 4 || got.Rows[0].Engine != "gpu" || got.Rows[0].Kernel != kernel {
		t.Fatalf("got %+v", got.Rows)
	}
	for _, row := range got.Rows {
		if row.Rate <= 0 || row.Checksum != u.run(row.Pattern+" --gens 2 --engine cpu").Checksum {
			t.Errorf("got %+v", row)
		}
	}
	contains(t, u.output("bench acorn --size 64 --gens 8 --engine cpu"), "updates/s", "generations/s")
	contains(t, u.output("bench acorn --gens 8 --engine cpu --benchstat"), "BenchmarkStep/pattern=acorn/")
}

func TestBenchWritesAReportThatCanBeCompared(t *testing.T) {
	const quick = "bench --engine cpu --size 64,128 --gens 8 --repeats 1 "
	u := newUser(t)
	u.output(quick + "--report a.md")
	contains(t, u.read("a.md"), "| OK |", "(a.svg)", "| 128x128 | infinite | cpu |")
	contains(t, u.read("a.svg"), "<polyline")
	contains(t, u.output(quick+"--compare a.json"), "other cpu: ", "vs other")
	other := decode[postedResult](t, u.output(quick+"--compare a.json --json")).Compared
	if other == nil || len(other.Rows) != 4 || len(other.Verification) != 1 || !other.Verification[0].OK {
		t.Errorf("got %+v", other)
	}
}

func TestBenchRefusesBeforeItMeasures(t *testing.T) {
	u := newUser(t)
	u.write("run.json", u.output("run acorn --gens 1 --engine cpu --json"))
	u.start("bench --compare run.json").exits(exitFailed, "run.json is not the JSON of gpulife bench", "no rows")
	u.start("bench --compare none.json").exits(exitFailed, "none.json")
	u.start("bench --report none/a.md").exits(exitFailed, "none")
	u.start("bench acorn none.rle").exits(exitFailed, "none.rle")
	for line, phrase := range map[string]string{
		"--report a.txt":                       ".md",
		"--report a.md --tune":                 "tunes already",
		"--report a.md --chart b.svg":          "its own chart",
		"--report run.md --compare ./run.json": "would replace run.json",
		"--compare run.json --benchstat":       "choose one",
		"--tune acorn":                         "--tune goes only",
		"acorn --engine plain":                 "nothing to measure",
	} {
		u.start("bench "+line).exits(exitUsage, phrase)
	}
}
