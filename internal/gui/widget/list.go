package widget

import "cmp"

const (
	// ItemHeight is that of an Item in a list.
	ItemHeight = 56
	// FigureMargin is the room right of an Item's figure.
	FigureMargin = 12
	actionWidth  = 56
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
	// Action, if set, is a button that comes with the pointer.
	Action *ItemAction
}

// ItemAction is a second thing to do with an Item.
type ItemAction struct {
	Label, Tip string
	Do         func()
}

// Item reports whether the row was clicked. Its highlight reaches a little past the sides of r.
func (c *Context) Item(r Rect, item Item) bool {
	r = r.Inset(-5, 1)
	if !c.Shows(r) {
		return false
	}
	whole, main := r, r
	var action Touch
	if item.Action != nil {
		action = c.Touch(item.Action.Label+" "+item.Name, main.Right(actionWidth))
	}
	touch := c.Touch(item.Name, main)
	c.highlight(r, Touch{Hovered: touch.Hovered || action.Hovered, Held: touch.Held}, item.Chosen)
	if item.Action != nil && (touch.Hovered || action.Hovered) {
		c.itemAction(r.Right(actionWidth), action, *item.Action)
	}
	opacity := 1.0
	if item.Dimmed {
		opacity = 0.45
	}
	r = r.Inset(5, 5)
	preview := c.thumbnail(r.Left(cmp.Or(item.PictureWidth, r.H)), item.Picture, opacity)
	c.Tooltip(whole, touch, Tip{cmp.Or(preview.Tip, item.Tip.Text), item.Tip.Key})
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
	c.Label(r, cmp.Or(preview.Detail, item.Detail), Small, Fade(c.Theme.Muted, opacity), Start)
	if action.Clicked {
		item.Action.Do()
	}
	return touch.Clicked
}

func (c *Context) itemAction(r Rect, touch Touch, action ItemAction) {
	c.Tooltip(r, touch, Tip{Text: action.Tip})
	r.Right(6)
	r = r.Centre(r.W, 26)
	fill, ink := c.Theme.Raised, c.Theme.Text
	if touch.Hovered {
		fill, ink = c.Theme.Accent[touch.shade()], c.Theme.OnAccent
	}
	c.Fill(r, radius, fill)
	c.Label(r, action.Label, SmallStrong, ink, Middle)
}
