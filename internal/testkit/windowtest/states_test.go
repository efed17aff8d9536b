//go:build cgo && linux && !egl

package windowtest

import (
	"syscall"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestStatesAreChosenPickedUpCountedAndRecovered(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	s := d.launchBoard()
	s.keys("alt+h")
	s.keys("4")
	s.clickAt(s.cell(5, 0))
	s.keys("braceright")
	s.clickAt(s.cell(6, 0))
	s.do("mousemove %d %d key e", s.cell(5, 0).X, s.cell(5, 0).Y)
	s.clickAt(s.cell(7, 0))
	s.awaitTitle("pop 1 ")

	history := life.Config{Rule: assert.Must(life.Rule{}.WithHistory())(t), Universe: classicGrid}
	cells := assert.Must(life.NewBitmap(life.Rect{X: 5, Width: 3, Height: 1}))(t)
	cells.SetArea(cells.Area(), 4)
	cells.SetState(6, 0, 5)
	s.keys("alt+h ctrl+z n")
	s.awaitTitle("gen 1 - pop 0 ")
	s.keys("comma")
	s.awaitTitle("gen 0 - pop 1 ")
	s.end(syscall.SIGTERM)

	s = d.launchBoard()
	s.awaitOffer(true)
	s.clickAt(restoreButton)
	s.awaitTitle("pop 1 ")
	s.expect("recovered", s.model(history, 0, cells))
}
