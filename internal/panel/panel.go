// Package panel is the program's interface: the sidebar, the dialogs, and what
// floats over the cells. It shows a [State] and asks a [Host] for changes.
package panel

import (
	"image"
	"math"

	"gpulife/input"
	"gpulife/internal/scene"
	"gpulife/internal/ui"
	"gpulife/life"
	"gpulife/pattern"
)

// Width is the sidebar's, in units.
const Width = 288

const (
	margin = 16
	gap    = 8
)

// Speeds are the stops of the speed slider, in generations a second.
var Speeds = []float64{1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 960, 1920, 7680, math.Inf(1)}

// State is what the interface shows.
type State struct {
	Name     string
	Config   life.Config
	Modified bool
	// LargestSide is that of the largest square grid that fits in memory.
	LargestSide int64

	Generation, Population int64
	// Rate and FrameRate are a second.
	Rate, FrameRate float64
	Verdict         string
	Running         bool
	Speed           float64
	// Busy names a task that is taking a while, and Stoppable says that Esc ends it.
	Busy      string
	Stoppable bool

	CanUndo, CanRedo                         bool
	Hidden                                   bool
	Fullscreen, GridLines, Activity, Minimap bool

	// Pointed is the cell under the pointer, or empty.
	Pointed life.Rect
	Zoom    float64
	// Selection is empty if there is none.
	Selection life.Rect
	Pasting   bool
	// Stamping names the pattern of the library that is being placed.
	Stamping string
	// Map draws the minimap within MapArea. It is nil when there is none.
	Map []scene.Item
}

// Host carries out what the user asks of the interface.
type Host interface {
	Do(input.Action)
	SetSpeed(float64)
	GoTo(generation int64)
	SetRule(life.Rule, life.Universe)
	NewUniverse(universe life.Universe, withSoup bool)
	// Stamp starts placing a pattern of the library.
	Stamp(pattern.Entry)
	// LookAt centres the view on a pixel of the minimap.
	LookAt(pixel image.Point)
}

type tab int

const (
	runTab tab = iota
	patternsTab
	ruleTab
	universeTab
	tabs
)

// Panel holds what the user has typed and opened.
type Panel struct {
	ui    *ui.Context
	host  Host
	state State

	tab     tab
	scrolls [tabs]ui.Scroll
	run     runForm
	library library
	rule    ruleForm
	fresh   universeForm
	plot    plot
	notices []notice
	// dialog, if not nil, describes the modal dialog.
	dialog func()
}

// New returns a panel whose soup settings start from the given soup.
func New(context *ui.Context, host Host, soup life.Soup) *Panel {
	return &Panel{
		ui: context, host: host,
		run: newRunForm(soup), library: newLibrary(), rule: newRuleForm(), fresh: newUniverseForm(),
	}
}

// Canvas returns the pixels left for the cells.
func (p *Panel) Canvas(window image.Point, hidden bool) image.Rectangle {
	if hidden {
		return image.Rectangle{Max: window}
	}
	return image.Rectangle{image.Pt(p.ui.Px(Width), 0), window}
}

// Describe is the body of a pass of the ui.Context.
func (p *Panel) Describe(state State) {
	p.state = state
	p.rule.follow(state.Config.Rule)
	canvas := p.ui.Window
	if !state.Hidden {
		p.sidebar(canvas.Left(Width))
		p.readout(canvas, p.minimap())
	}
	canvas = canvas.Inset(gap, gap)
	if !state.Hidden {
		p.toolbar(&canvas)
	}
	if p.dialog != nil {
		p.dialog()
		canvas = p.ui.Window.Inset(gap, gap)
	}
	p.showNotices(canvas)
}

func (p *Panel) sidebar(r ui.Rect) {
	c := p.ui
	c.Surface("sidebar", ui.Docked, r)
	c.Fill(r.Right(1), 0, c.Theme.Border)
	r.W++
	r.Top(12)
	p.heading(r.Top(42).Inset(margin, 0))
	p.tools(r.Top(36).Inset(margin-6, 3))
	r.Top(4)
	p.transport(r.Top(36).Inset(margin, 0))
	r.Top(10)
	p.tab = tab(c.Segments(r.Top(ui.ControlHeight).Inset(margin, 0), int(p.tab), "Run", "Patterns", "Rule", "Universe"))
	r.Top(10)
	switch p.tab {
	case patternsTab:
		p.patternSearch(&r)
	case ruleTab:
		p.ruleEntry(&r)
	}
	content := [tabs]func(*ui.Rect){p.runControls, p.patternList, p.rulePresets, p.universeControls}[p.tab]
	c.Scroll(r, margin, &p.scrolls[p.tab], content)
}

func (p *Panel) heading(r ui.Rect) {
	c, name := p.ui, r.Top(22)
	if p.state.Modified {
		c.Label(name.Right(c.Width(ui.Small, "Edited")+gap), "Edited", ui.Small, c.Theme.Muted, ui.End)
	}
	c.Label(name, p.state.Name, ui.Title, c.Theme.Text, ui.Start)
	c.Label(r, describeUniverse(p.state.Config.Universe)+"  ·  "+p.rule.current.Name, ui.Small, c.Theme.Muted, ui.Start)
}

// action shows a button that does what a key does.
func (p *Panel) action(r ui.Rect, action input.Action, button ui.Button) {
	if button.Tip = ui.TipFor(action); p.ui.Button(r, button) {
		p.host.Do(action)
	}
}

type tool struct {
	action   input.Action
	icon     ui.Icon
	disabled bool
}

func (p *Panel) toolRow(r ui.Rect, tools []tool) {
	for i, column := range r.Columns(len(tools), 2) {
		p.action(column, tools[i].action, ui.Button{Icon: tools[i].icon, Emphasis: ui.Quiet, Disabled: tools[i].disabled})
	}
}

func (p *Panel) tools(r ui.Rect) {
	otherTheme := ui.Sun
	if p.ui.Theme == ui.Light {
		otherTheme = ui.Moon
	}
	p.toolRow(r, []tool{
		{input.Open, ui.Folder, false}, {input.Save, ui.Download, false}, {input.Screenshot, ui.Camera, false},
		{input.Undo, ui.Undo, !p.state.CanUndo}, {input.Redo, ui.Redo, !p.state.CanRedo},
		{input.Fit, ui.Frame, false}, {input.Theme, otherTheme, false}, {input.Help, ui.Question, false},
	})
}

func (p *Panel) transport(r ui.Rect) {
	play := ui.Button{Label: "Start", Icon: ui.Play, Emphasis: ui.Primary}
	if p.state.Running {
		play.Label, play.Icon = "Stop", ui.Pause
	}
	p.action(r.Left(92), input.PlayPause, play)
	r.Left(6)
	p.action(r.Left(34), input.Reset, ui.Button{Icon: ui.Restart})
	r.Left(6)
	p.action(r.Left(34), input.StepBack, ui.Button{Icon: ui.Back})
	r.Left(6)
	p.action(r, input.Step, ui.Button{Label: "Step", Icon: ui.Forward})
}

// caption cuts a small heading off the top, with a value at its right.
func (p *Panel) caption(r *ui.Rect, text, value string) {
	line := r.Top(22)
	if value != "" {
		p.ui.Label(line.Right(p.ui.Width(ui.Small, value)), value, ui.Small, p.ui.Theme.Text, ui.End)
	}
	p.ui.Label(line, text, ui.Small, p.ui.Theme.Muted, ui.Start)
}

// problem shows what is wrong with a field, if anything, cutting room off the top.
func (p *Panel) problem(r *ui.Rect, field *ui.Field) {
	if field.Problem != "" {
		r.Top(4)
		p.ui.Lines(r, p.ui.Wrap(sentence(field.Problem), ui.Small, r.W, 5), ui.Small, p.ui.Theme.Danger)
	}
}

func (p *Panel) show(which tab, field *ui.Field) {
	p.tab, p.scrolls[which] = which, ui.Scroll{}
	p.ui.Focus(field)
}

// ShowLibrary turns to the patterns, ready for a search.
func (p *Panel) ShowLibrary() { p.show(patternsTab, &p.library.search) }

// ShowUniverses turns to the form for a new universe.
func (p *Panel) ShowUniverses() { p.show(universeTab, &p.fresh.width) }

// ShowGoTo readies the field for a generation to go to.
func (p *Panel) ShowGoTo() {
	p.show(runTab, &p.run.generation)
	p.scrolls[runTab].ToEnd()
}
