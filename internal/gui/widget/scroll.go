package widget

import (
	"math"

	"gpulife/input"
)

// Scroll is how far an area has been scrolled. The zero value is the top.
type Scroll struct {
	offset float64
	height int
	// grip is where on the bar's handle the drag began.
	grip float64
}

// ToEnd scrolls to the bottom.
func (s *Scroll) ToEnd() { s.offset, s.height = math.MaxInt16, math.MaxInt16 }

// reveal scrolls as little as brings a strip of the content into a view of some height.
func (s *Scroll) reveal(top, bottom, view int) {
	s.offset = min(float64(top), max(s.offset, float64(bottom-view)))
	s.height = max(s.height, bottom)
}

// Scroll shows content that may be taller than r, with a bar in the margin at
// its right. The content cuts what it uses off the top of its rectangle.
func (c *Context) Scroll(r Rect, margin int, s *Scroll, content func(*Rect)) {
	if c.event.Kind == input.Scroll && c.under == c.surface && c.pointer.In(c.Pixels(r)) {
		s.offset -= 48 * c.event.Notches
	}
	c.scrollBar(Rect{r.X + r.W - barWidth, r.Y, barWidth, r.H}, s)
	outer := c.clip
	c.clip = outer.Intersect(c.Pixels(r))
	top := r.Y - int(s.offset)
	rest := Rect{r.X + margin, top, r.W - 2*margin, r.H}
	content(&rest)
	if s.height != rest.Y-top {
		s.height = rest.Y - top
		c.WakeAt(c.Now.Add(1)) // the bar was drawn for the old height
	}
	c.clip = outer
}

func (c *Context) scrollBar(r Rect, s *Scroll) {
	hidden := float64(s.height - r.H)
	s.offset = max(0, min(s.offset, hidden))
	if hidden <= 0 || r.H <= 0 {
		return
	}
	length := min(r.H-1, max(24, r.H*r.H/s.height))
	travel := float64(r.H - length)
	pointer := float64(c.pointer.Y)/c.scale - float64(r.Y)
	touch := c.Touch("scroll bar", r)
	if touch.Held {
		if c.leftButton(input.Press) {
			s.grip = pointer - travel*s.offset/hidden
			if s.grip < 0 || s.grip > float64(length) {
				s.grip = float64(length) / 2
			}
		}
		s.offset = hidden * clamp01((pointer-s.grip)/travel)
	}
	colour := c.Theme.Control[1]
	if touch.Hovered || touch.Held {
		colour = c.Theme.Faint
	}
	c.Fill(Rect{r.X, r.Y + int(travel*s.offset/hidden), r.W, length}.Centre(4, length-4), 2, colour)
}
