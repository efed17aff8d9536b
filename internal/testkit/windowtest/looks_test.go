//go:build cgo && linux && !egl

package windowtest

import (
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gpulife/internal/gui/widget"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

func TestTheLooksAreChosenAndRemembered(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	s := d.launchBoard("--contrast", "fixed")
	s.clickAt(s.cell(0, 0))
	s.keys("p")
	s.awaitPixel(s.cell(0, 0), scene.Dark.Named("ember").Alive)
	s.click("View", "Moss", "Forever")
	s.await("the cell's age", func() bool {
		return s.screen.pixel(s.cell(0, 0)) == scene.Dark.Named("moss").Ramp[2]
	})
	s.keys("n")
	s.awaitTitle("gen 1 - pop 0")
	s.awaitColour(s.board, scene.Dark.Named("moss").Ramp[2], false)
	if s.screen.pixel(s.cell(0, 0)) == scene.Dark.Dead {
		t.Error("the cell left no trail")
	}
	s.keys("shift+t")
	s.awaitPixel(s.cell(0, 0), scene.Dark.Dead)
	s.keys("shift+t c ctrl+q d")
	s.finish()
	saved := strings.Join(strings.Fields(d.read(d.configPath("window.json"))), "")
	if !strings.Contains(saved, `"palette":"moss","fixed_contrast":false,"trails":32`) {
		t.Errorf("it remembers %s", saved)
	}
	s = d.launch("block", "--paused")
	s.awaitColour(s.canvas(), scene.Dark.Named("moss").Alive, true)
}

func TestContrastSpreadsThePaletteOverASoup(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("--size", "8192", "--seed", "1", "--paused", "--engine", "cpu")
	s.keys("f")
	lightest, middle := scene.Dark.Ramp[scene.RampStops-1], image.Rect(700, 300, 860, 420)
	s.awaitColour(image.Rect(300, 300, 440, 420), scene.Dark.Outside, true)
	s.awaitColour(middle, lightest, true)
	s.keys("k")
	s.awaitColour(middle, lightest, false)
}

func TestClicksHitTheirHexagons(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("--rule", "B2/S34H", "--size", "20x20", "--edges", "dead")
	// The leaning grid is 30 cells wide, so each has 30 pixels.
	cell := func(x, y int) image.Point { return image.Pt(784+30*x+15-15*y-7, 360+30*y+15) }
	s.awaitPixel(cell(-10, 9), scene.Dark.Dead)
	var cells []*life.Bitmap
	for _, at := range []image.Point{{-10, -10}, {9, -10}, {-10, 9}, {9, 9}} {
		s.clickAt(cell(at.X, at.Y))
		s.awaitPixel(cell(at.X, at.Y), scene.Dark.Alive)
		cells = append(cells, dot.At(int64(at.X), int64(at.Y)))
	}
	rule, grid, err := life.ParseRule("B2/S34H:P20,20")
	assert.OK(t, err)
	s.expect("the corners", s.model(life.Config{Rule: rule, Universe: grid}, 0, cells...))
}

func TestFollowingKeepsAGliderInViewUntilAPan(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("glider", "--follow", "--speed", "240", "--engine", "cpu")
	s.awaitGeneration(400)
	s.keys("space")
	s.awaitTitle("paused")
	middle := image.Rect(740, 316, 828, 404)
	s.await("the glider in the middle", func() bool {
		glider := s.screen.find(s.canvas(), scene.Dark.Alive)
		return glider.Dx() == 3*16-1 && glider.In(middle)
	})
	s.drag(3, image.Pt(700, 300), image.Pt(720, 300))
	generation, _ := s.figures()
	s.keys("space")
	s.awaitGeneration(generation + 200)
	leftOfTheMinimap := image.Rect(300, 0, 1100, 720)
	s.awaitColour(leftOfTheMinimap, scene.Dark.Alive, false)
}

func TestASoupOpensWholeAndGlidesToItsCells(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launchAsGiven("--size", "1024", "--seed", "1")
	side := image.Rect(300, 300, 310, 310)
	s.awaitColour(side, scene.Dark.Outside, true)
	s.awaitColour(side, scene.Dark.Outside, false)
}

func TestARecordingIsFinishedOnASignal(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("gosper-gun", "--paused", "--window", "640x480")
	s.keys("shift+F12 space")
	s.awaitColour(s.canvas(), widget.Dark.Danger, true)
	s.awaitGeneration(30)
	s.end(syscall.SIGTERM)
	probed := s.run("ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0",
		"-show_entries", "stream=width,height,nb_read_frames", "gosper-gun-0.mp4")
	frames, err := strconv.Atoi(strings.TrimPrefix(probed, "352,480,"))
	if err != nil || frames < 2 {
		t.Errorf("ffprobe says %s", probed)
	}
}

func TestASignalDoesNotHideThatARecordingFailed(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	d.write("ffmpeg", "#!/bin/sh\n"+
		`case "$*" in *16x16*) exec `+assert.Must(exec.LookPath("ffmpeg"))(t)+` "$@";; esac`+"\n"+ // the trial
		"cat >/dev/null; echo The disk is full >&2; exit 1\n")
	assert.OK(t, os.Chmod(d.path("ffmpeg"), 0o755))
	d.env = append(d.env, "PATH="+d.folder+":"+os.Getenv("PATH"))
	s := d.launch("block", "--paused", "--window", "640x480")
	s.keys("shift+F12")
	s.awaitColour(s.canvas(), widget.Dark.Danger, true)
	s.end(syscall.SIGTERM)
	if said := s.stderr.String(); !strings.Contains(said, "not recorded: ") || !strings.Contains(said, "disk is full") {
		t.Errorf("it said %q", said)
	}
}

func TestAnEmptyBoardSaysWhatToDo(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launchBoard()
	hint := image.Rect(600, 12, 900, 40)
	s.awaitColour(hint, widget.Dark.Panel, true)
	s.clickAt(s.cell(0, 0))
	s.awaitColour(hint, widget.Dark.Panel, false)
}

func TestRecordingWithoutFFmpegWarnsAndGoesOn(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	d.env = append(d.env, "PATH="+d.folder)
	s := d.launchBoard("block", "--paused")
	s.keys("shift+F12")
	s.awaitColour(image.Rect(480, 0, 560, 80), widget.Dark.Danger, true)
	s.keys("ctrl+q")
	s.finish()
}
