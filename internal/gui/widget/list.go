package widget

import "cmp"

const (
	// ItemHeight is that of an Item in a list.
	ItemHeight = 56
	// FigureMargin is the room right of an Item's figure.
	FigureMargin = 12
)

// List cuts the room for some rows of one height off the top of r. It describes
// only those that can be seen, so a long list costs no more than a short one.
func (c *Context) List(r *Rect, count, height int, row func(index int, r Rect)) {
	all := r.Top(count * height)
	above := int(float64(c.clip.Min.Y)/c.scale) - all.Y
	below := int(float64(c.clip.Max.Y)/c.scale) - all.Y
	for i := max(0, above/height); i < min(count, below/height+1); i++ {
		row(i, Rect{all.X, all.Y + i*height, all.W, height})
	}
}

// Item is a row with a picture and two lines of text.
type Item struct {
	// Name is unique in the surface.
	Name    string
	Picture Thumbnail
	// PictureWidth is that of a square if it is zero.
	PictureWidth  int
	Title, Detail string
	// Figure stands right of the title.
	Figure         string
	Tip            Tip
	Chosen, Dimmed bool
}

// Item reports whether the row was clicked. Its highlight reaches a little past the sides of r.
func (c *Context) Item(r Rect, item Item) bool {
	r = r.Inset(-5, 1)
	if !c.Shows(r) {
		return false
	}
	touch := c.Row(item.Name, r, item.Chosen)
	c.Tooltip(r, touch, item.Tip)
	opacity := 1.0
	if item.Dimmed {
		opacity = 0.45
	}
	r = r.Inset(5, 5)
	c.Thumbnail(r.Left(cmp.Or(item.PictureWidth, r.H)), item.Picture, opacity)
	r.Left(12)
	r = r.Inset(0, 4)
	if item.Figure != "" {
		r.Right(FigureMargin)
	}
	title := r.Top(LineHeight)
	if item.Figure != "" {
		c.Label(title.Right(c.Width(Strong, item.Figure)+8), item.Figure, Strong, Fade(c.Theme.Text, opacity), End)
	}
	c.Label(title, item.Title, Strong, Fade(c.Theme.Text, opacity), Start)
	c.Label(r, item.Detail, Small, Fade(c.Theme.Muted, opacity), Start)
	return touch.Clicked
}
