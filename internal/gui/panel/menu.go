package panel

import (
	"gpulife/input"
	"gpulife/internal/gui/widget"
)

// menu lists actions that have no button of their own.
type menu struct {
	// opener is the name of its button, and "" while it is closed.
	opener  string
	anchor  widget.Rect
	actions []input.Action
	// seen says that the button is in this pass. The menu goes when that does.
	seen bool
}

// menuButton opens a menu. input.NudgeLeft stands for a row of all four nudges.
func (p *Panel) menuButton(r widget.Rect, name string, actions ...input.Action) {
	button := widget.Button{Icon: widget.More, Emphasis: widget.Quiet, Tip: widget.Tip{Text: name}}
	if p.menu.opener == name {
		button.Emphasis = widget.Normal
	}
	switch clicked := p.ui.Button(r, button); {
	case clicked && p.menu.opener == name:
		p.menu = menu{}
	case clicked || p.menu.opener == name:
		p.menu = menu{opener: name, anchor: r, actions: actions, seen: true}
	}
}

func (p *Panel) showMenu() {
	const width, row = 292, 30
	c, m := p.ui, p.menu
	if !m.seen || p.dialog != nil {
		p.menu = menu{}
		return
	}
	p.menu.seen = false
	r := widget.Rect{W: width, H: len(m.actions)*row + 2*barPadding}
	r.X = max(gap, min(m.anchor.X-barPadding, c.Window.W-width-gap))
	r.Y = m.anchor.Y + m.anchor.H + gap
	if r.Y+r.H > c.Window.H-gap {
		r.Y = max(gap, m.anchor.Y-gap-r.H)
	}
	if !c.Over(m.anchor) && c.Dismisses(r) || c.Pressed("Esc") {
		p.menu = menu{}
		return
	}
	c.Surface("menu", widget.Floating, r)
	r = r.Inset(barPadding, barPadding)
	for _, action := range m.actions {
		p.menuLine(r.Top(row), action)
	}
}

func (p *Panel) menuLine(r widget.Rect, action input.Action) {
	c := p.ui
	if action == input.NudgeLeft {
		p.toolRow(r.Right(len(nudgeTools)*r.H), nudgeTools)
		c.Label(r.Inset(gap, 0), "Nudge", widget.Body, c.Theme.Text, widget.Start)
		return
	}
	tip := widget.TipFor(action)
	clicked := c.Row(tip.Text, r, false).Clicked
	r = r.Inset(gap, 0)
	c.Key(&r, tip.Key)
	c.Label(r, tip.Text, widget.Body, c.Theme.Text, widget.Start)
	if clicked {
		p.menu = menu{}
		p.host.Do(action)
	}
}
