package panel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gpulife/input"
	"gpulife/internal/engine/auto"
	"gpulife/internal/gui/document"
	"gpulife/internal/gui/widget"
	"gpulife/life"
)

type runForm struct {
	generation, seed widget.Field
	soup             life.Soup
	symmetry         document.SoupSymmetry
	// shown is the seed last used. Any other in the field was typed by the user.
	shown string
}

func newRunForm(soup life.Soup) runForm {
	form := runForm{generation: widget.Field{Name: "Generation"}, seed: widget.Field{Name: "Random"}, soup: soup}
	if soup.Density == 0 {
		form.soup.Density = 0.5
	} else {
		form.seed.SetText(strconv.FormatUint(soup.Seed, 10))
	}
	form.shown = form.seed.Text()
	return form
}

// NextSoup returns the soup to fill with: that of the seed typed, or else of a
// new seed, which it shows. It fails if what was typed is no seed.
func (p *Panel) NextSoup() (life.Soup, bool) {
	form := &p.run
	form.soup.Seed = rand.Uint64N(1e9)
	if text := form.seed.Text(); text != "" && text != form.shown {
		seed, ok := wholeNumber(&form.seed, 0, math.MaxUint64)
		if !ok {
			p.Warn("the seed must be a whole number, or empty")
			return life.Soup{}, false
		}
		form.soup.Seed = seed
	}
	form.shown = strconv.FormatUint(form.soup.Seed, 10)
	form.seed.SetText(form.shown)
	return form.soup, true
}

// SoupSymmetry returns the symmetry that the user has chosen for random cells.
func (p *Panel) SoupSymmetry() document.SoupSymmetry { return p.run.symmetry }

// symmetries are in the order of document.SoupSymmetry.
var symmetries = []struct{ name, meaning string }{
	{"C1", "None"}, {"C2", "Half turn"}, {"C4", "Quarter turn, in a square"},
	{"D2", "Mirrored left to right"}, {"D4", "Mirrored both ways"}, {"D8", "Eightfold, in a square"},
}

func (p *Panel) symmetry(r *widget.Rect) {
	var names []string
	for _, symmetry := range symmetries {
		names = append(names, symmetry.name)
	}
	p.caption(r, "Symmetry", symmetries[p.run.symmetry].meaning)
	p.run.symmetry = document.SoupSymmetry(p.ui.Segments(r.Top(28), int(p.run.symmetry), names...))
}

func (p *Panel) runControls(r *widget.Rect) {
	// The plot shrinks first, so that a small window still shows the checkboxes.
	p.figures(r.Top(max(140, min(r.H-400, 220))))
	r.Top(6)
	p.speed(r)
	r.Top(6)
	buttons := r.Top(widget.ControlHeight).Columns(2, 6)
	p.action(buttons[0], input.Randomize, widget.Button{Label: "Randomize", Icon: widget.Dice})
	p.action(buttons[1], input.Clear, widget.Button{Label: "Clear", Icon: widget.Bin})
	r.Top(gap)
	p.checkboxes(r)
	r.Top(gap)
	p.ui.Fill(r.Top(1), 0, p.ui.Theme.Border)
	r.Top(gap)
	p.soupAndGoTo(r)
	p.engine(r)
	r.Top(margin)
}

func (p *Panel) figures(r widget.Rect) {
	c, s := p.ui, p.state
	c.Fill(r, 10, c.Theme.Card)
	r = r.Inset(12, 8)
	columns := r.Top(58).Columns(2, gap)
	p.figure(columns[0], "Generation", s.Generation, shortNumber(s.Rate)+" per second")
	p.figure(columns[1], "Population", s.Population, perSecond(s.FrameRate, "frame"))
	r.Top(6)
	if periodText := c.Wrap(sentence(s.PeriodText), widget.Small, r.W, 2); len(periodText) > 0 {
		lines := r.Bottom(len(periodText) * widget.LineHeight)
		c.Lines(&lines, periodText, widget.Small, c.Theme.Accent[0])
	}
	r.Bottom(4)
	p.showPlot(r)
}

// figure shows a large number between its name and a rate.
func (p *Panel) figure(r widget.Rect, name string, value int64, rate string) {
	c := p.ui
	c.Label(r.Top(18), name, widget.Small, c.Theme.Muted, widget.Start)
	c.Label(r.Top(22), p.fittedNumber(value, widget.Title, r.W), widget.Title, c.Theme.Text, widget.Start)
	r.W += gap // the frame rate is a little wider than a column
	c.Label(r, rate, widget.Small, c.Theme.Muted, widget.Start)
}

func (p *Panel) speed(r *widget.Rect) {
	label := shortNumber(p.state.Speed) + " per second"
	switch fraction, exponent := math.Frexp(p.state.Speed / 60); {
	case math.IsInf(p.state.Speed, 1):
		label = "As fast as possible"
	case fraction == 0.5 && exponent > 10:
		label = fmt.Sprintf("2^%d per frame", exponent-1)
	}
	p.caption(r, strings.TrimSuffix("Speed · "+p.state.Engine, " · "), label)
	stop, _ := slices.BinarySearch(Speeds, p.state.Speed)
	tip := widget.Tip{Text: "Slower, faster", Key: "[  ]"}
	if chosen := p.ui.Slider("Speed", r.Top(20), stop, len(Speeds)-1, tip); chosen != stop {
		p.host.SetSpeed(Speeds[chosen])
	}
}

// engine offers the choice, if there is one.
func (p *Panel) engine(r *widget.Rect) {
	if !p.state.CanChooseEngine {
		return
	}
	r.Top(6)
	line := r.Top(widget.ControlHeight)
	p.ui.Label(line.Left(42), "Engine", widget.Small, p.ui.Theme.Muted, widget.Start)
	choices := []auto.Choice{auto.Either, auto.OnlyTiles, auto.OnlyHash}
	shown := slices.Index(choices, p.state.EngineChoice)
	tiles := "Shader"
	if host, ok := p.host.(DeviceHost); ok {
		tiles = host.Device().Engine
	}
	if chosen := p.ui.Segments(line, shown, "Auto", tiles, "HashLife"); chosen != shown {
		p.host.ChooseEngine(choices[chosen])
	}
}

func (p *Panel) checkboxes(r *widget.Rect) {
	boxes := append(r.Top(26).Columns(2, 6), r.Top(26).Columns(2, 6)...)
	for i, box := range []struct {
		label  string
		ticked bool
		action input.Action
	}{
		{"Fullscreen", p.state.Fullscreen, input.Fullscreen}, {"Grid lines", p.state.GridLines, input.GridLines},
		{"Activity", p.state.Activity, input.Activity}, {"Minimap", p.state.Minimap, input.Minimap},
	} {
		if p.ui.Checkbox(boxes[i], box.label, box.ticked, widget.TipFor(box.action)) {
			p.host.Do(box.action)
		}
	}
}

func (p *Panel) soupAndGoTo(r *widget.Rect) {
	c, form := p.ui, &p.run
	percent := int(math.Round(100 * form.soup.Density))
	p.caption(r, "Density of random cells", fmt.Sprint(shortNumber(100*form.soup.Density), "%"))
	if chosen := c.Slider("Density", r.Top(20), percent, 100, widget.Tip{}); chosen != percent {
		form.soup.Density = float64(max(chosen, 1)) / 100
	}
	p.symmetry(r)
	if p.entry(r, "Seed", &form.seed, "Fill", widget.Tip{Text: "Fill from this seed"}) {
		if _, ok := wholeNumber(&form.seed, 0, math.MaxUint64); ok || form.seed.Text() == "" {
			form.shown = "" // so that the seed counts as typed
			form.seed.Problem = ""
			c.Focus(nil)
			p.host.Do(input.Randomize)
		}
	}
	if p.entry(r, "Go to", &form.generation, "Go", widget.TipFor(input.GoTo)) {
		if generation, ok := wholeNumber(&form.generation, 0, math.MaxInt64); ok {
			c.Focus(nil)
			p.host.GoTo(int64(generation))
		}
	}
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
