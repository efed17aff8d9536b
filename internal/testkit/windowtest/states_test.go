//go:build cgo && linux && !egl

package windowtest

import (
	"image"
	"syscall"
	"testing"

	"gpulife/internal/gui/widget"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestStatesAreChosenPickedUpCountedAndRecovered(t *testing.T) {
	t.Parallel()
	d := newDisplay(t)
	s := d.launchBoard()
	s.keys("alt+h")
	// A row of the picker is the panel's colour, or tinted if it is chosen.
	rowEnd := func(state int) image.Point { return image.Pt(460, 196+26*state) }
	s.awaitPixel(rowEnd(4), widget.Dark.Panel)
	s.keys("4")
	s.clickAt(s.cell(5, 0))
	s.keys("braceright")
	s.clickAt(s.cell(6, 0))
	s.awaitTitle("pop 1 ")
	s.awaitPixel(rowEnd(4), widget.Dark.Panel)
	s.do("mousemove %d %d key e", s.cell(5, 0).X, s.cell(5, 0).Y)
	s.awaitPixel(rowEnd(5), widget.Dark.Panel)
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

	s = d.launch("glider", "--paused")
	s.awaitOffer(true)
	s.clickAt(restoreButton)
	s.awaitTitle("pop 1 ")
	s.expect("recovered", s.model(history, 0, cells))
}
