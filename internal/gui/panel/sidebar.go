package panel

import (
	"gpulife/input"
	"gpulife/internal/gui/widget"
)

func (p *Panel) sidebar(r widget.Rect) {
	c := p.ui
	c.Surface("sidebar", widget.Docked, r)
	c.Fill(r.Right(1), 0, c.Theme.Border)
	r.W++
	r.Top(12)
	p.heading(r.Top(42).Inset(margin, 0))
	p.tools(r.Top(36).Inset(margin-6, 3))
	r.Top(4)
	p.playButtons(r.Top(36).Inset(margin, 0))
	r.Top(10)
	tabRow := r.Top(widget.ControlHeight).Inset(margin, 0)
	p.tab = tab(c.Segments(tabRow, int(p.tab), "Run", "View", "Patterns", "Rule", "Universe"))
	r.Top(10)
	if p.state.Identification == nil {
		p.CloseIdentification()
	}
	p.universeForm.follow(p.state.Config.Universe)
	switch p.tab {
	case identifyPage:
		p.identifyHeading(&r)
	case patternsTab:
		p.patternSearch(&r)
	case ruleTab:
		p.ruleEntry(&r)
	}
	content := [tabs]func(*widget.Rect){
		p.runControls, p.viewPage, p.patternList, p.rulePresets, p.universeControls, p.identification,
	}[p.tab]
	c.Scroll(r, margin, &p.scrolls[p.tab], content)
}

// Device is what the window runs on.
type Device struct {
	// Engine steps the cells on the device called Name, unless HashLife has them.
	Engine, Name string
	// Drawing names the device of the window itself.
	Drawing string
	// Remarks say what is missing, or how to get a better GPU.
	Remarks []string
}

// DeviceHost is a Host that can say what it runs on.
type DeviceHost interface{ Device() Device }

func (p *Panel) viewPage(r *widget.Rect) {
	p.viewControls(r)
	if host, ok := p.host.(DeviceHost); ok {
		p.deviceLines(r, host.Device())
	}
}

func (p *Panel) deviceLines(r *widget.Rect, device Device) {
	c := p.ui
	c.Fill(r.Top(1), 0, c.Theme.Border)
	r.Top(gap)
	lines := []string{device.Engine + " engine: " + device.Name}
	if device.Drawing != device.Name {
		lines = append(lines, "Drawing: "+device.Drawing)
	}
	for _, line := range append(lines, device.Remarks...) {
		c.Lines(r, c.Wrap(sentence(line), widget.Small, r.W, 8), widget.Small, c.Theme.Muted)
		r.Top(4)
	}
	r.Top(margin)
}

func (p *Panel) heading(r widget.Rect) {
	c := p.ui
	name := r.Top(22)
	p.action(name.Right(84).Inset(0, -2), input.Identify, widget.Button{Label: "Identify", Icon: widget.Search})
	name.Right(gap)
	if p.state.Modified {
		c.Label(r.Right(c.Width(widget.Small, "Edited")+gap), "Edited", widget.Small, c.Theme.Muted, widget.End)
	}
	p.nameButton(name)
	details := describeUniverse(p.state.Config.Universe) + "  ·  " + p.rule.current.Name
	c.Label(r, details, widget.Small, c.Theme.Muted, widget.Start)
}

// action shows a button that does what a key does.
func (p *Panel) action(r widget.Rect, action input.Action, button widget.Button) {
	button.Tip = widget.TipFor(action)
	if p.ui.Button(r, button) {
		p.host.Do(action)
	}
}

type tool struct {
	action   input.Action
	icon     widget.Icon
	disabled bool
}

func (p *Panel) toolRow(r widget.Rect, tools []tool) {
	for i, column := range r.Columns(len(tools), 2) {
		button := widget.Button{Icon: tools[i].icon, Emphasis: widget.Quiet, Disabled: tools[i].disabled}
		p.action(column, tools[i].action, button)
	}
}

func (p *Panel) tools(r widget.Rect) {
	otherTheme := widget.Sun
	if p.ui.Theme == widget.Light {
		otherTheme = widget.Moon
	}
	p.toolRow(r, []tool{
		{input.Open, widget.Folder, false},
		{input.Save, widget.Download, false},
		{input.Screenshot, widget.Camera, false},
		{input.Record, widget.Record, false},
		{input.Undo, widget.Undo, !p.state.CanUndo},
		{input.Redo, widget.Redo, !p.state.CanRedo},
		{input.Fit, widget.Frame, false},
		{input.Theme, otherTheme, false},
		{input.Help, widget.Question, false},
	})
}

func (p *Panel) playButtons(r widget.Rect) {
	play := widget.Button{Label: "Start", Icon: widget.Play, Emphasis: widget.Primary}
	if p.state.Running {
		play.Label, play.Icon = "Stop", widget.Pause
	}
	p.action(r.Left(92), input.PlayPause, play)
	r.Left(6)
	p.action(r.Left(34), input.Reset, widget.Button{Icon: widget.Rewind})
	r.Left(6)
	p.action(r.Left(34), input.StepBack, widget.Button{Icon: widget.Back})
	r.Left(6)
	p.action(r, input.Step, widget.Button{Label: "Step", Icon: widget.Forward})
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

func (p *Panel) show(which tab, field *widget.Field) {
	p.tab = which
	p.scrolls[which] = widget.Scroll{}
	p.ui.Focus(field)
}

// ShowLibrary opens the tab of patterns, ready for a search.
func (p *Panel) ShowLibrary() { p.show(patternsTab, &p.library.search) }

// ShowUniverses opens the form for a new universe, ready for a size.
func (p *Panel) ShowUniverses() {
	form := &p.universeForm
	form.follow(p.state.Config.Universe)
	if form.edges == noEdges {
		form.edges = torusEdges
	}
	p.show(universeTab, &form.width)
}

// ShowGoTo gives the focus to the field for a generation to go to.
func (p *Panel) ShowGoTo() {
	p.show(runTab, &p.run.generation)
	p.scrolls[runTab].ToEnd()
}
