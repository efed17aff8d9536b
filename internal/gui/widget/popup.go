package widget

import (
	"image"
	"math"

	"gpulife/input"
)

// Units converts a rectangle from pixels.
func (c *Context) Units(pixels image.Rectangle) Rect {
	units := func(length int) int { return int(math.Round(float64(length) / c.scale)) }
	return Rect{units(pixels.Min.X), units(pixels.Min.Y), units(pixels.Dx()), units(pixels.Dy())}
}

// Over reports whether the pointer is within r.
func (c *Context) Over(r Rect) bool { return c.pointer.In(c.Pixels(r)) }

// Dismisses reports whether the event closes a menu in r: any key, or a press
// elsewhere. It takes Esc and the press, so that those do nothing more.
func (c *Context) Dismisses(r Rect) bool {
	if c.event.Kind == input.Press && !c.Over(r) {
		c.taken = true
		return true
	}
	return c.Pressed("Esc") || c.event.Kind == input.KeyDown
}
