package panel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"gpulife/input"
	"gpulife/internal/gui/widget"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// soupForm holds the settings for random cells.
type soupForm struct {
	seed     widget.Field
	soup     life.Soup
	symmetry document.SoupSymmetry
	// shown is the seed last used. Any other in the field was typed by the user.
	shown string
}

func newSoupForm(soup life.Soup) soupForm {
	form := soupForm{seed: widget.Field{Name: "Random"}, soup: soup}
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
	form := &p.soupForm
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
func (p *Panel) SoupSymmetry() document.SoupSymmetry { return p.soupForm.symmetry }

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
	p.caption(r, "Symmetry", symmetries[p.soupForm.symmetry].meaning)
	p.soupForm.symmetry = document.SoupSymmetry(p.ui.Segments(r.Top(28), int(p.soupForm.symmetry), names...))
}

func (p *Panel) soupControls(r *widget.Rect) {
	c, form := p.ui, &p.soupForm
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
}
