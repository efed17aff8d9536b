package panel

import (
	"fmt"
	"math"
	"strconv"

	"gpulife/internal/gui/widget"
	"gpulife/life"
)

// The choices of edge, in the order shown.
const (
	torusEdges = iota
	deadEdges
	noEdges
)

type universeForm struct {
	width, height widget.Field
	edges         int
	withSoup      bool
	// followed is the last universe that the window had, or nil.
	followed *life.Universe
}

type universePreset struct {
	name     string
	universe life.Universe
	withSoup bool
}

func torus(side int64) life.Universe {
	return life.Universe{Edges: life.Torus, Width: side, Height: side}
}

func newUniverseForm() universeForm {
	form := universeForm{width: widget.Field{Name: "Width"}, height: widget.Field{Name: "Height"}}
	form.set(universePreset{universe: torus(4096), withSoup: true})
	return form
}

// follow shows the window's universe whenever that changes, and otherwise keeps what was typed.
func (f *universeForm) follow(universe life.Universe) {
	if f.followed == nil || *f.followed != universe {
		f.followed = &universe
		f.set(universePreset{universe: universe, withSoup: f.withSoup})
	}
}

func (f *universeForm) set(preset universePreset) {
	f.edges, f.withSoup = noEdges, preset.withSoup
	if u := preset.universe; u.Finite() {
		f.width.SetText(strconv.FormatInt(u.Width, 10))
		f.height.SetText(strconv.FormatInt(u.Height, 10))
		f.edges = deadEdges
		if u.Edges != life.Dead {
			f.edges = torusEdges
		}
	}
}

// universe reads the form, and marks the fields that are wrong.
func (f *universeForm) universe() (life.Universe, bool) {
	if f.edges == noEdges {
		return life.Universe{}, true
	}
	width, widthOK := wholeNumber(&f.width, 1, uint64(life.MaxCoordinate))
	height, heightOK := wholeNumber(&f.height, 1, uint64(life.MaxCoordinate))
	universe := life.Universe{Width: int64(width), Height: int64(height)}
	if f.edges == torusEdges {
		universe.Edges = life.Torus
	}
	return universe, widthOK && heightOK
}

// largestSide allows for the planes that the rule's states take.
func (p *Panel) largestSide() int64 {
	const tile = 256
	side, planes := p.state.LargestSide, life.PlanesFor(p.state.Config.Rule.States())
	if planes == 1 {
		return side
	}
	return int64(float64(side)/math.Sqrt(float64(planes))) / tile * tile
}

func (p *Panel) universePresets() []universePreset {
	presets := []universePreset{
		{"Classic board", life.Universe{Width: 50, Height: 30}, false},
		{"Open space", life.Universe{}, false},
	}
	soups := []universePreset{
		{"Small", torus(512), true},
		{"Medium", torus(4096), true},
		{"Large", torus(16384), true},
		{"Huge", torus(65536), true},
	}
	for _, size := range soups {
		if size.universe.Width < p.largestSide() {
			presets = append(presets, size)
		}
	}
	return append(presets, universePreset{"Largest that fits", torus(p.largestSide()), true})
}

func (p *Panel) universeControls(r *widget.Rect) {
	c, form := p.ui, &p.universeForm
	form.edges = c.Segments(r.Top(widget.ControlHeight), form.edges, "Torus", "Dead edges", "Infinite")
	r.Top(gap)
	create := p.universeSize(r)
	r.Top(gap)
	line := r.Top(widget.ControlHeight)
	create = c.Button(line.Right(124), widget.Button{Label: "New universe", Emphasis: widget.Primary}) || create
	line.Right(gap)
	if c.Checkbox(line, "Random cells", form.withSoup, widget.Tip{}) {
		form.withSoup = !form.withSoup
	}
	if create {
		p.createUniverse()
	}
	r.Top(gap)
	p.caption(r, "Presets", "")
	for _, preset := range p.universePresets() {
		if p.choice(r, preset.name, describeUniverse(preset.universe), preset.universe == p.state.Config.Universe) {
			form.set(preset)
			p.createUniverse()
		}
	}
	r.Top(gap)
}

func (p *Panel) universeSize(r *widget.Rect) (entered bool) {
	c, form := p.ui, &p.universeForm
	line := r.Top(widget.ControlHeight)
	if form.edges == noEdges {
		c.Label(line, "No size: it grows with the pattern.", widget.Small, c.Theme.Muted, widget.Middle)
		return false
	}
	if c.Focused(&form.width) && c.Pressed("Tab") {
		c.Focus(&form.height)
	}
	columns := line.Columns(2, 24)
	c.Label(line, "×", widget.Body, c.Theme.Muted, widget.Middle)
	inWidth := c.Field(columns[0], &form.width)
	inHeight := c.Field(columns[1], &form.height)
	if form.width.Problem != "" {
		p.problem(r, &form.width)
	} else {
		p.problem(r, &form.height)
	}
	return inWidth || inHeight
}

// createUniverse refuses a soup that cannot fit before the present cells are
// given up to make room for it.
func (p *Panel) createUniverse() {
	universe, ok := p.universeForm.universe()
	largest := p.largestSide()
	tooLarge := float64(universe.Width)*float64(universe.Height) > float64(largest)*float64(largest)
	switch {
	case !ok:
	case p.universeForm.withSoup && tooLarge:
		const tooMany = "That many random cells do not fit in memory. The largest square that does is %s."
		p.universeForm.width.Problem = fmt.Sprintf(tooMany, dimensions(largest, largest))
	default:
		p.ui.Focus(nil)
		p.host.NewUniverse(universe, p.universeForm.withSoup)
	}
}
