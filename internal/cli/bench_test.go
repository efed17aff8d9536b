package cli

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gpulife/internal/machine"
)

// postedResult spells out the JSON of a benchmark, so that renaming a field fails here.
type postedResult struct {
	Version, Date, Driver string
	Model                 string `json:"processor_model"`
	Rows                  []struct {
		Engine, Kernel, Pattern, Checksum string
		Size                              int64
		Automatic                         bool
		Rate                              float64 `json:"generations_per_second"`
	}
	Verification []struct{ OK bool }
	Compared     *postedResult
}

func TestBenchTimesPatterns(t *testing.T) {
	u := newUser(t)
	// This differs from Life at once, so a short pass will do, which is quick to compile.
	u.write("a.rle", "#CXRLE Pos=5,5 Gen=101\nx = 3, y = 3, rule = B36/S23\n3o2$3o!\n")
	got := decode[postedResult](t, u.output("bench acorn a.rle --gens 2 --repeats 1 --time 1ms --json"))
	if _, err := time.Parse(time.DateOnly, got.Date); err != nil || got.Version == "" || got.Model == "" {
		t.Errorf("got %+v", got)
	}
	contains(t, got.Driver, "OpenGL")
	if len(got.Rows) < 4 || got.Rows[0].Engine != "gpu" || got.Rows[0].Kernel == "" || !got.Rows[0].Automatic {
		t.Fatalf("got %+v", got.Rows)
	}
	for _, row := range got.Rows {
		if row.Rate <= 0 || row.Checksum != u.run(row.Pattern+" --gens 2 --engine cpu").Checksum {
			t.Errorf("got %+v", row)
		}
	}
	contains(t, u.output("bench acorn --size 64 --time 1ms --engine cpu"), "updates/s", "generations/s")
	contains(t, u.output("bench acorn --gens 8 --time 1ms --engine cpu --benchstat"), "BenchmarkStep/pattern=acorn/")
}

func TestBenchWritesAReportThatCanBeCompared(t *testing.T) {
	const quick = "bench --engine cpu --size 64,128 --gens 8 --repeats 1 --time 1ms "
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
		"--report run.md":                      "not part of a report",
		"--compare run.json --benchstat":       "choose one",
		"--tune acorn":                         "--tune goes only",
		"acorn --engine plain":                 "nothing to measure",
	} {
		u.start("bench "+line).exits(exitUsage, phrase)
	}
}

type benchResult struct {
	Tuned string
	Rows  []struct {
		Engine, Edges, Kernel string
		Seconds               []float64
		Rate                  float64 `json:"updates_per_second"`
		VersusPlain           float64 `json:"vs_plain"`
		VersusGolly           float64 `json:"vs_golly"`
	}
}

func TestBenchMeasuresEveryEngine(t *testing.T) {
	u := newUser(t)
	var names []string
	// Golly must step for long enough to time, and it runs on a torus only if it is named.
	for _, soup := range []string{
		"--edges torus --size 256 --gens 2000 --engine gpu,cpu,plain,golly", "--edges infinite --size 1024 --gens 2000",
	} {
		rows := decode[benchResult](t, u.output("bench --repeats 1 --time 1ms --json --chart a.svg "+soup)).Rows
		for _, row := range rows {
			names = append(names, row.Edges+"/"+row.Engine)
			hasPlain, hasGolly, onTorus := row.VersusPlain > 0, row.VersusGolly > 0, row.Edges == "torus"
			if len(row.Seconds) != 1 || row.Rate <= 0 || hasPlain != onTorus || hasGolly == onTorus {
				t.Errorf("got %+v", row)
			}
		}
		var chart struct {
			Bars []struct{} `xml:"rect"`
		}
		u.must(xml.Unmarshal([]byte(u.read("a.svg")), &chart))
		if len(chart.Bars) != 1+len(rows) {
			t.Errorf("the chart of %d rows has %d rectangles", len(rows), len(chart.Bars))
		}
	}
	const want = "torus/gpu torus/cpu torus/plain torus/golly infinite/gpu infinite/cpu infinite/golly"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const quick = "bench --size 64 --gens 8 --repeats 2 --time 1ms --engine cpu,ref"
	contains(t, u.output(quick), "64x64", "torus", "infinite", "updates/s", "±")
	printed := u.output(quick + " --benchstat")
	if got := strings.Count(printed, "BenchmarkStep/size=64/edges=torus/engine=cpu\t"); got != 2 {
		t.Errorf("got %d lines for two repeats", got)
	}
}

func TestARememberedKernelIsUsedAndADamagedFileIsNot(t *testing.T) {
	u := newUser(t)
	const kernel = "columns-g16-w4-r3"
	const quick = "bench --size 64 --gens 1 --repeats 1 --time 1ms --engine gpu --edges torus --json"
	device := decode[infoReport](t, u.output("info --json")).GPU.DeviceInfo
	t.Setenv(configVariable, u.path("config"))
	path, err := machine.RememberKernel(device, kernel)
	u.must(err)
	contains(t, u.output("info"), kernel+", tuned")
	if got := decode[benchResult](t, u.output(quick)).Rows[0].Kernel; got != kernel {
		t.Errorf("the kernel is %q", got)
	}
	device.Version += " and a newer driver"
	if machine.RememberedKernel(device) != "" {
		t.Error("another driver has the same kernel")
	}
	badShape := strings.Replace(u.read(filepath.Join("config", "gpulife", "kernels.json")), "g16", "g99", 1)
	for _, damage := range []string{"{", "null", badShape} {
		u.must(os.WriteFile(path, []byte(damage), 0o644))
		contains(t, u.output("info --json"), `"tuned":false`)
	}
}
