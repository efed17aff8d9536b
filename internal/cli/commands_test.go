package cli

import (
	"encoding/xml"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/internal/backends"
	"gpulife/internal/view/scene"
)

func TestPatternsAndInfo(t *testing.T) {
	u := newUser(t)
	contains(t, u.output("patterns"), "methuselah", "acorn", "Corderman")
	contains(t, u.output("patterns --json"), `"name":"acorn","kind":"methuselah"`)
	contains(t, u.output("__complete run aco"), "acorn")
	contains(t, u.output("info"), "OpenGL", "largest", "bench --tune")
	contains(t, u.output("info --json"), `"max_texture_side":`, `"largest_side":`, `"tuned":false`)
}

// drawn shows the middle of each cell of a picture.
func drawn(picture image.Image, scale int, palette scene.Palette) string {
	var rows []string
	for y := scale / 2; y < picture.Bounds().Dy(); y += scale {
		var row strings.Builder
		for x := scale / 2; x < picture.Bounds().Dx(); x += scale {
			switch color.RGBAModel.Convert(picture.At(x, y)) {
			case palette.Alive:
				row.WriteByte('o')
			case palette.Dead:
				row.WriteByte('.')
			default:
				row.WriteByte('?')
			}
		}
		rows = append(rows, row.String())
	}
	return strings.Join(rows, " ")
}

func (u user) render(line string) image.Image {
	u.t.Helper()
	u.output("render -o out.png " + line)
	picture, err := png.Decode(strings.NewReader(u.read("out.png")))
	u.must(err)
	return picture
}

func TestRenderDrawsTheCells(t *testing.T) {
	u := newUser(t).typing("#CXRLE Pos=1000000000,-7\nx = 3, y = 3\nbo$2bo$3o!")
	shows := func(picture image.Image, scale int, palette scene.Palette, want string) {
		t.Helper()
		if got := drawn(picture, scale, palette); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	shows(u.render("- --gens 4 --region 1000000000,-7,5,4 --scale 8 --theme light"), 8, scene.Light,
		"..... ..o.. ...o. .ooo.")
	shows(u.render("- --gens 400 --engine cpu"), 32, scene.Dark,
		"....... ....... ...o... ....o.. ..ooo.. ....... .......")
	// The glider lies across the join of two captures.
	shows(u.render("- --region 999999319,-5,690,1 --scale 3"), 3, scene.Dark,
		strings.Repeat(".", 681)+"ooo......")
	if got := u.render("--size 3000x300 --scale 1/3").Bounds().Size(); got != image.Pt(1000, 100) {
		t.Errorf("got %v pixels", got)
	}
}

func TestRenderAnimates(t *testing.T) {
	u := newUser(t).typing("x = 3, y = 1\n3o!")
	u.output("render - --from 1 --gens 7 --every 3 --fps 10 --scale 4 -o out.gif")
	animation, err := gif.DecodeAll(strings.NewReader(u.read("out.gif")))
	u.must(err)
	const upright = "....... ....... ...o... ...o... ...o... ....... ......."
	const flat = "....... ....... ....... ..ooo.. ....... ....... ......."
	if len(animation.Image) != 3 {
		t.Fatalf("got %d frames", len(animation.Image))
	}
	for i, want := range []string{upright, flat, upright} {
		if got := drawn(animation.Image[i], 4, scene.Dark); got != want || animation.Delay[i] != 10 {
			t.Errorf("frame %d is %s for %d", i, got, animation.Delay[i])
		}
	}
}

func TestVerifyPassesRightEngines(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	contains(t, u.output("verify --seed 1 --time 1ms"), "OK", "30 cases", "gpu")
	contains(t, u.output("verify --seed 1 --engine cpu --time 1s --json"), `"ok":true`)
	contains(t, u.output("verify gosper-gun --size 60x40 --gens 200"), "200 generations: every cell")
	contains(t, u.output("verify --size 20000 --gens 8 --engine cpu"), "sampled patches", "% of")
	if got := u.run("acorn --gens 300 --verify --stats a.csv --every 7"); got.Verified != 1 || got.Generation != 300 {
		t.Errorf("got %+v", got)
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
	printed := u.output("bench --size 512 --gens 2000 --repeats 1 --json --chart a.svg")
	for _, row := range decode[benchResult](t, printed).Rows {
		names = append(names, row.Edges+"/"+row.Engine)
		hasPlain := row.VersusPlain > 0
		if len(row.Seconds) != 1 || row.Rate <= 0 || row.VersusGolly <= 0 || hasPlain != (row.Edges == "torus") {
			t.Errorf("got %+v", row)
		}
	}
	const want = "torus/gpu torus/cpu torus/plain torus/golly infinite/gpu infinite/cpu infinite/golly"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var chart struct {
		Bars []struct{} `xml:"rect"`
	}
	u.must(xml.Unmarshal([]byte(u.read("a.svg")), &chart))
	if len(chart.Bars) != 1+len(names) {
		t.Errorf("the chart has %d rectangles", len(chart.Bars))
	}
	const quick = "bench --size 64 --gens 8 --repeats 2 --engine cpu,ref"
	contains(t, u.output(quick), "64x64", "updates/s", "±")
	printed = u.output(quick + " --benchstat")
	if got := strings.Count(printed, "BenchmarkStep/size=64/edges=torus/engine=cpu\t"); got != 2 {
		t.Errorf("got %d lines for two repeats", got)
	}
}

func TestARememberedKernelIsUsedAndADamagedFileIsNot(t *testing.T) {
	u := newUser(t)
	const kernel, quick = "columns-g16-w4-r3", "bench --size 64 --gens 1 --repeats 1 --engine gpu --edges torus --json"
	device := decode[infoReport](t, u.output("info --json")).GPU.DeviceInfo
	t.Setenv(configVariable, u.path("config"))
	path, err := backends.RememberKernel(device, kernel)
	u.must(err)
	contains(t, u.output("info"), kernel+", tuned")
	if got := decode[benchResult](t, u.output(quick)).Rows[0].Kernel; got != kernel {
		t.Errorf("the kernel is %q", got)
	}
	device.Version += " and a newer driver"
	if backends.RememberedKernel(device) != "" {
		t.Error("another driver has the same kernel")
	}
	badShape := strings.Replace(u.read(filepath.Join("config", "gpulife", "kernels.json")), "g16", "g99", 1)
	for _, damage := range []string{"{", "null", badShape} {
		u.must(os.WriteFile(path, []byte(damage), 0o644))
		contains(t, u.output("info --json"), `"tuned":false`)
	}
}
