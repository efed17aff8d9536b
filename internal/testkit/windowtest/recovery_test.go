//go:build cgo && linux && !egl

package windowtest

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"gpulife/internal/gui/widget"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

// The places of the offer's card and buttons in a window of the usual size, with one line of text or two.
var (
	offerArea     = image.Rect(520, 12, 960, 100)
	restoreButton = image.Pt(940, 105)
	discardButton = image.Pt(855, 105)
	laterButton   = image.Pt(770, 105)
)

func (d *display) recoveryFolder() string { return d.configPath("recovery") }

func (d *display) recoveryFiles() []string {
	return assert.Must(filepath.Glob(filepath.Join(d.recoveryFolder(), "*.lifesnap")))(d)
}

func (d *display) awaitRecoveryFiles(count int) []string {
	d.Helper()
	d.eventually(fmt.Sprint(count, " recovery files"), func() bool { return len(d.recoveryFiles()) == count })
	return d.recoveryFiles()
}

// awaitRecovered waits for the only recovery file to hold a generation and a population.
func (d *display) awaitRecovered(generation, population int64) {
	d.Helper()
	d.eventually("the edits in the recovery file", func() bool {
		opened := assert.Must(pattern.Open(d.awaitRecoveryFiles(1)[0]))(d)
		defer func() { assert.OK(d, opened.Close()) }()
		cells := assert.Must(opened.Read(d.Context(), opened.Bounds()))(d)
		return opened.Generation == generation && cells.Census(opened.Universe).Population == population
	})
}

// leaveRecoveryFile makes a file as if a window with a glider had gone some time ago.
func (d *display) leaveRecoveryFile(age time.Duration) string {
	assert.OK(d, os.MkdirAll(d.recoveryFolder(), 0o700))
	path := filepath.Join(d.recoveryFolder(), age.String()+".lifesnap")
	glider := assert.Must(pattern.Open("glider"))(d)
	assert.OK(d, pattern.Save(d.Context(), path, glider, glider.Header))
	assert.OK(d, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	return path
}

func (s *session) awaitOffer(present bool) {
	s.Helper()
	s.awaitColour(offerArea, widget.Dark.Accent[0], present)
}

func TestEditsSurviveSIGKILLAndAreRestoredAsUnsaved(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	const original = "x = 3, y = 1, rule = B36/S23\n3o!\n"
	d.write("row.rle", original)
	s := d.launchBoard("row.rle", "--paused")
	s.keys("n n n")
	s.drag(1, s.cell(10, 5), s.cell(13, 5))
	d.awaitRecovered(3, 7)
	s.end(syscall.SIGKILL)

	s = d.launch("glider", "--paused")
	s.awaitOffer(true)
	s.keys("n")
	s.awaitTitle("gen 1 ") // the offer blocks nothing
	s.clickAt(restoreButton)
	s.awaitTitle("row - gen 3 - pop 7 - paused")
	s.keys("ctrl+q")
	s.awaitColour(dialogArea, widget.Dark.Panel, true)
	s.keys("Escape")
	d.awaitRecovered(3, 7)

	highLife, _, err := life.ParseRule("HighLife")
	assert.OK(t, err)
	want := s.model(life.Config{Rule: highLife, Universe: classicGrid}, 3, lifetest.Blinker.At(-1, 0))
	assert.OK(t, want.Write(t.Context(), lifetest.Shape("oooo").At(10, 5)))
	s.expect("restored", want)
	d.awaitRecoveryFiles(0)
	if info := s.saved().Info; info.Name != "" || len(info.Comments) > 0 {
		t.Errorf("the saved file gained %+v", info)
	}
	if d.read("row.rle") != original {
		t.Error("the original file was changed")
	}
}

func TestEditsSurviveTheLossOfTheDisplay(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	s := d.launchBoard()
	s.clickAt(s.cell(3, 3))
	d.awaitRecovered(0, 1)
	assert.OK(t, d.server.Process.Signal(syscall.SIGTERM))
	d.eventually("the program end", s.ended)
	d.awaitRecovered(0, 1)
}

// The universe is too large to copy, so only the signal can have written the file.
func TestASignalWritesTheEditsOfAnyUniverse(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT} {
		d := newDisplay(t)
		s := d.launch("--size", "1024", "--random", "0.5", "--seed", "1", "--max-memory", "700KiB", "--paused")
		s.clickAt(image.Pt(700, 500))
		s.awaitColour(offerArea, widget.Dark.Danger, true)
		_, population := s.figures()
		if files := d.recoveryFiles(); len(files) > 0 {
			t.Fatalf("before %v there is %v", signal, files)
		}
		s.end(signal)
		d.awaitRecovered(0, population)
	}
}

func TestTwoWindowsKeepTheirOwnRecoveryFiles(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	first := d.launchBoard()
	first.clickAt(first.cell(3, 3))
	firstFiles := d.awaitRecoveryFiles(1)
	first.do("windowunmap --sync %s", first.window)

	second := d.launchBoard()
	second.awaitOffer(false)
	second.drag(1, second.cell(5, 5), second.cell(6, 5))
	d.awaitRecoveryFiles(2)
	second.keys("ctrl+q")
	second.awaitColour(dialogArea, widget.Dark.Panel, true)
	second.keys("d")
	second.finish()
	if files := d.recoveryFiles(); !slices.Equal(files, firstFiles) {
		t.Errorf("got %v, want %v", files, firstFiles)
	}
	d.awaitRecovered(0, 1)
}

func TestOnlyTheDiscardedOfferGoes(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	var files []string
	for hours := range time.Duration(12) {
		files = append(files, d.leaveRecoveryFile((hours+1)*time.Hour))
	}
	s := d.launch(classic...)
	s.awaitOffer(true)
	s.clickAt(laterButton)
	s.do("mousemove %d %d click --repeat 2 --delay 1 1", discardButton.X, discardButton.Y)
	d.awaitRecoveryFiles(11)
	s.keys("ctrl+q")
	s.finish()
	want := slices.Sorted(slices.Values(slices.Delete(files, 1, 2)))
	if got := d.recoveryFiles(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADamagedRecoveryFileIsReportedAndKept(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	path := d.leaveRecoveryFile(time.Hour)
	assert.OK(t, os.Truncate(path, 40))
	s := d.launch(classic...)
	s.awaitColour(offerArea, widget.Dark.Danger, true)
	s.keys("ctrl+q")
	s.finish()
	d.awaitRecoveryFiles(1)
}

func TestDamagedCellsAreRefusedAndTheOfferStays(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	path := d.leaveRecoveryFile(time.Hour)
	data := assert.Must(os.ReadFile(path))(t)
	data[len(data)-45] ^= 1
	assert.OK(t, os.WriteFile(path, data, 0o600))
	s := d.launch(classic...)
	s.awaitOffer(true)
	s.clickAt(restoreButton)
	s.awaitColour(offerArea.Add(image.Pt(0, 110)), widget.Dark.Danger, true)
	s.expectBoard("refused", 0)
	s.clickAt(discardButton)
	d.awaitRecoveryFiles(0)
}

func TestARecoveryFolderThatCannotBeMadeIsReported(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	d.write(d.recoveryFolder(), "")
	s := d.launchBoard()
	s.clickAt(s.cell(3, 3))
	s.awaitColour(offerArea, widget.Dark.Danger, true)
	s.expectBoard("saved", 0, lifetest.Shape("o").At(3, 3))
}
