//go:build cgo && linux && !egl

package windowtest

import (
	"image"
	"strings"
	"syscall"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestAGunGoesToATrillionAndItsEditsAreRecovered(t *testing.T) {
	t.Parallel()
	const atGoal = "gen 1,000,000,000,000 - pop 166,666,666,713 - paused"
	const drawnOn = "gen 1,000,000,000,000 - pop 166,666,666,714 - paused"
	d := newDisplay(t)
	s := d.launch("gosper-gun", "--paused")
	s.keys("ctrl+g")
	s.enter("1e12")
	s.awaitTitle(atGoal)
	s.keys("comma")
	s.awaitTitle("gen 999,999,999,999 ")
	s.keys("n ctrl+a ctrl+c Escape")
	s.awaitTitle(atGoal)
	s.clickAt(image.Pt(400, 600))
	s.awaitTitle(drawnOn)
	file := d.awaitRecoveryFiles(1)[0]
	s.end(syscall.SIGKILL)
	if text := d.read(file); !strings.HasPrefix(text, "[M2]") {
		t.Errorf("the recovery file is not macrocell: %.20q", text)
	}

	s = d.launch("blinker", "--paused")
	s.awaitOffer(true)
	s.clickAt(restoreButton)
	s.awaitTitle(drawnOn)
	s.keys("ctrl+q d")
	if r := s.finish(); r.Engine != "hash" || r.Checksum != nil {
		t.Errorf("the report is %+v", r)
	}
}

func TestGoToSkipsPeriodsOnAGrid(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("pulsar", "--size", "64", "--paused")
	s.keys("ctrl+g")
	s.enter("10^12")
	s.awaitTitle("gen 1,000,000,000,000 - pop 56 - paused")
	s.keys("comma")
	s.awaitTitle("gen 999,999,999,999 - pop 48 - paused")
}

func TestChoosingHashLifeChangesNoCell(t *testing.T) {
	t.Parallel()
	s := newDisplay(t).launch("glider", "--paused")
	start := s.saved()
	s.click("HashLife")
	s.keys("n n n")
	want := s.model(life.Config{}, 3, assert.Must(start.Read(t.Context(), start.Bounds()))(t))
	s.expect("on HashLife", want)
	s.keys("ctrl+q")
	if r := s.finish(); r.Engine != "hash" || r.Checksum == nil {
		t.Errorf("the report is %+v", r)
	}
}

func TestAnArrayIsSavedWork(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	s := d.launchBoard("-o", "out.npy")
	s.drag(1, s.cell(-1, 0), s.cell(1, 0))
	s.awaitTitle("pop 3 ")
	s.keys("ctrl+s")
	s.awaitFile("out.npy")
	s.keys("ctrl+q")
	s.finish()
	saved := assert.Must(pattern.Open(d.path("out.npy")))(t)
	if saved.Universe != classicGrid || saved.Bounds() != lifetest.Blinker.At(-1, 0).Area() {
		t.Errorf("saved %v on %v", saved.Bounds(), saved.Universe)
	}
}
