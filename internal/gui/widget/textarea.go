package widget

import (
	"image"
	"slices"
	"strings"

	"golang.org/x/image/math/fixed"

	"gpulife/input"
)

// areaPadding is above the first line of a TextArea and below the last, and areaMargin beside them.
const areaPadding, areaMargin = 6, 10

// TextArea is several lines of text being edited. They wrap, and scroll up and down.
type TextArea struct {
	Field
	scroll Scroll
	// starts holds the first character of each row, for the layout.
	starts []int
	layout areaLayout
}

type areaLayout struct {
	edits, pixels int
	fonts         *fonts
}

// SetLines replaces what the area holds, and puts the caret at the start.
func (a *TextArea) SetLines(lines []string) {
	a.multiline = true
	a.SetText(strings.Join(lines, "\n"))
	a.caret = 0
}

// Lines returns what the area holds, without the blank lines at its end.
func (a *TextArea) Lines() []string {
	text := strings.TrimRight(string(a.chars), "\n ")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// FocusArea sends typing to an area. It selects nothing, so that one key cannot replace it all.
func (c *Context) FocusArea(a *TextArea) { c.focus, c.focusSeen = &a.Field, true }

// wrap breaks after a space where it can.
func (a *TextArea) wrap(f *fonts, pixels int) {
	layout := areaLayout{a.edits, pixels, f}
	if layout == a.layout {
		return
	}
	a.layout = layout
	a.starts = append(a.starts[:0], 0)
	var row, word fixed.Int26_6
	wordStart := 0
	for i, char := range a.chars {
		advance := f.advance(char)
		if start := a.starts[len(a.starts)-1]; char != '\n' && i > start && (row+advance).Ceil() > pixels {
			if wordStart <= start {
				wordStart, word = i, 0
			}
			a.starts = append(a.starts, wordStart)
			row = word
		}
		row, word = row+advance, word+advance
		switch char {
		case '\n':
			a.starts = append(a.starts, i+1)
			row, word = 0, 0
		case ' ':
			wordStart, word = i+1, 0
		}
	}
}

func (a *TextArea) rowOf(index int) int {
	row, starts := slices.BinarySearch(a.starts, index)
	if starts {
		return row
	}
	return row - 1
}

// span returns a row's first character and the last place for a caret in it.
func (a *TextArea) span(row int) (first, last int) {
	if row == len(a.starts)-1 {
		return a.starts[row], len(a.chars)
	}
	return a.starts[row], a.starts[row+1] - 1
}

// indexAt returns the place for a caret in a row, some pixels from its start.
func (c *Context) indexAt(a *TextArea, row, x int) int {
	switch {
	case row < 0:
		return 0
	case row >= len(a.starts):
		return len(a.chars)
	}
	first, last := a.span(row)
	return first + c.fonts.fitting(Body, a.chars[first:last], "", x+c.Px(3))
}

// TextArea shows the text, and lets it be edited.
func (c *Context) TextArea(r Rect, a *TextArea) {
	view := r.Inset(0, 1)
	touch := c.Touch(a.Name, Rect{r.X, r.Y, r.W - barWidth, r.H})
	text := c.Pixels(view.Inset(areaMargin, 0))
	room := text.Dx() - c.Px(6) // wrapping leaves out kerning
	a.multiline = true
	a.wrap(c.fonts, room)
	caret, edits := a.caret, a.edits
	if touch.Held {
		y := int(float64(c.pointer.Y)/c.scale+a.scroll.offset) - view.Y - areaPadding
		a.caret = c.indexAt(a, y/LineHeight, c.pointer.X-text.Min.X)
		if c.leftButton(input.Press) {
			c.FocusArea(a)
			if c.event.Mods&input.Shift == 0 {
				a.anchor = a.caret
			}
		}
	}
	if c.focus == &a.Field {
		c.keepFocus(touch)
		c.typeIntoArea(a)
		a.wrap(c.fonts, room)
	}
	if a.caret != caret || a.edits != edits {
		top := a.rowOf(a.caret) * LineHeight
		a.scroll.reveal(top, top+LineHeight+2*areaPadding, view.H)
	}
	c.Fill(r, radius, c.Theme.Card)
	c.Scroll(view, areaMargin, &a.scroll, func(rest *Rect) {
		rest.Top(areaPadding)
		c.List(rest, len(a.starts), LineHeight, func(row int, line Rect) { c.areaRow(line, a, row) })
		rest.Top(areaPadding)
	})
	c.fieldBorder(r, &a.Field, touch)
}

func (c *Context) typeIntoArea(a *TextArea) {
	if c.taken {
		return
	}
	switch {
	case c.event.Kind == input.KeyDown && c.moveInArea(a):
		c.taken = true
	case c.event.Kind == input.KeyDown && c.event.Key == "Enter":
		if c.event.Mods&input.Ctrl == 0 {
			c.taken = true
			a.replace("\n")
		}
	default:
		c.typeInto(&a.Field)
	}
}

// moveInArea handles the keys that move otherwise than in one line.
func (c *Context) moveInArea(a *TextArea) (moved bool) {
	row := a.rowOf(a.caret)
	first, last := a.span(row)
	if c.event.Mods&input.Ctrl != 0 {
		first, last = 0, len(a.chars)
	}
	rows := map[input.Key]int{"Up": -1, "Down": 1}[c.event.Key]
	switch {
	case rows != 0:
		a.caret = c.indexAt(a, row+rows, c.fonts.width(Body, string(a.chars[a.starts[row]:a.caret])))
	case c.event.Key == "Home":
		a.caret = first
	case c.event.Key == "End":
		a.caret = last
	default:
		return false
	}
	if c.event.Mods&input.Shift == 0 {
		a.anchor = a.caret
	}
	return true
}

func (c *Context) areaRow(r Rect, a *TextArea, row int) {
	area := c.Pixels(r)
	first, last := a.span(row)
	end := last
	if end < len(a.chars) && a.chars[end] != '\n' {
		end++
	}
	if len(a.chars) == 0 {
		c.Label(r, a.Name, Body, Fade(c.Theme.Muted, 0.75), Start)
	}
	if from, to := a.selection(); c.focus == &a.Field && from <= last && to >= first {
		x := func(index int) int { return area.Min.X + c.fonts.width(Body, string(a.chars[first:index])) }
		bounds := image.Rect(x(max(from, first)), area.Min.Y, x(min(to, end))+c.Px(1), area.Max.Y)
		c.markSelection(bounds, from < to)
	}
	c.text(area, area.Min.X, string(a.chars[first:end]), Body, c.Theme.Text)
}
