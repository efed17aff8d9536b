package panel

import (
	"gpulife/input"
	"gpulife/internal/gui/widget"
)

// action shows a button that does what a key does.
func (p *Panel) action(r widget.Rect, action input.Action, button widget.Button) {
	button.Tip = widget.TipFor(action)
	if p.ui.Button(r, button) {
		p.host.Do(action)
	}
}

// caption cuts a small heading off the top, with a value at its right.
func (p *Panel) caption(r *widget.Rect, text, value string) {
	line := r.Top(22)
	if value != "" {
		p.ui.Label(line.Right(p.ui.Width(widget.Small, value)), value, widget.Small, p.ui.Theme.Text, widget.End)
	}
	p.ui.Label(line, text, widget.Small, p.ui.Theme.Muted, widget.Start)
}

// problem shows what is wrong with a field, if anything, cutting room off the top.
func (p *Panel) problem(r *widget.Rect, field *widget.Field) {
	if field.Problem != "" {
		r.Top(4)
		p.ui.Lines(r, p.ui.Wrap(sentence(field.Problem), widget.Small, r.W, 5), widget.Small, p.ui.Theme.Danger)
	}
}

// keyCaption cuts a small heading off the top, with an action's key at its right.
func (p *Panel) keyCaption(r *widget.Rect, text string, action input.Action) {
	line := r.Top(26)
	p.ui.Key(&line, action.Binding().Inputs[0])
	p.ui.Label(line, text, widget.Small, p.ui.Theme.Muted, widget.Start)
	r.Top(2)
}

// button cuts a button as wide as its label off the right of a line.
func (p *Panel) button(line *widget.Rect, button widget.Button) bool {
	clicked := p.ui.Button(line.Right(max(76, p.ui.Width(widget.Strong, button.Label)+28)), button)
	line.Right(gap)
	return clicked
}

// choice cuts one line of a list off the top, and reports a click on it.
func (p *Panel) choice(list *widget.Rect, name, detail string, chosen bool) bool {
	c := p.ui
	r := list.Top(30).Inset(0, 1)
	touch := c.Row(name, r, chosen)
	ink := c.Theme.Text
	if chosen {
		ink = c.Theme.Accent[0]
	}
	r = r.Inset(10, 0)
	c.Label(r.Left(min(r.W, c.Width(widget.Body, name)+gap)), name, widget.Body, ink, widget.Start)
	c.Label(r, detail, widget.Small, c.Theme.Muted, widget.End)
	return touch.Clicked
}

// entry shows a field between its label and its button, and reports either
// Enter or a click.
func (p *Panel) entry(r *widget.Rect, label string, field *widget.Field, button string, tip widget.Tip) bool {
	r.Top(6)
	line := r.Top(widget.ControlHeight)
	p.ui.Label(line.Left(42), label, widget.Small, p.ui.Theme.Muted, widget.Start)
	clicked := p.ui.Button(line.Right(48), widget.Button{Label: button, Tip: tip})
	line.Right(6)
	entered := p.ui.Field(line, field)
	p.problem(r, field)
	return clicked || entered
}

// placeholder says why a list is empty or short.
func (p *Panel) placeholder(r *widget.Rect, text string) {
	r.Top(20)
	for _, line := range p.ui.Wrap(text, widget.Body, r.W-margin, 4) {
		p.ui.Label(r.Top(widget.LineHeight), line, widget.Body, p.ui.Theme.Muted, widget.Middle)
	}
	r.Top(12)
}

// crossButton is the button that does what Esc does.
func crossButton(tip string) widget.Button {
	return widget.Button{Icon: widget.Cross, Emphasis: widget.Quiet, Tip: widget.Tip{Text: tip, Key: "Esc"}}
}
