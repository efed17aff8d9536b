package panel

import (
	"gpulife/input"
	"gpulife/internal/gui/widget"
	"gpulife/internal/platform/printable"
	"gpulife/life"
)

// shelf is one of the Rule tab's lists.
type shelf int

const (
	twoStateShelf shelf = iota
	generationsShelf
	historyShelf
	largerShelf
	tableShelf
	fileShelf
)

var shelves = []struct{ name, about string }{
	{"Two states", "A cell is born or survives by its neighbours."},
	{"Generations", "A cell takes several generations to die. Type survival/birth/states."},
	{"History", "Any two-state rule, with trails and marks. Odd states are alive."},
	{"Larger than Life", "A cell counts others up to 500 cells away."},
	{"Tables", "Each state has its own job, such as a wire or a signal."},
	{"Rule files", "Drop a .rule file on the window, or type its name."},
}

func shelfOf(rule life.Rule) shelf {
	switch family := rule.Family(); {
	case rule.Definition() != "":
		return fileShelf
	case rule.OnlyMarks():
		return historyShelf
	case family == life.Generations:
		return generationsShelf
	case family == life.LargerThanLife:
		return largerShelf
	case family == life.Table:
		return tableShelf
	}
	return twoStateShelf
}

// shelfChoice is one control of two rows.
func (p *Panel) shelfChoice(r *widget.Rect) {
	const across, row, overlap = 3, 29, 3
	c := p.ui
	card := r.Top(2*row - overlap)
	c.Fill(card, 8, c.Theme.Card)
	for first := 0; first < len(shelves); first += across {
		var names []string
		for _, shelf := range shelves[first : first+across] {
			names = append(names, shelf.name)
		}
		line := widget.Rect{X: card.X, Y: card.Y + first/across*(row-overlap), W: card.W, H: row}
		if chosen := shelf(first + c.Segments(line, int(p.rule.shelf)-first, names...)); chosen != p.rule.shelf {
			p.rule.shelf, p.rule.listed = chosen, false
			p.scrolls[ruleTab] = widget.Scroll{}
		}
	}
}

func (p *Panel) ruleFiles(r *widget.Rect) {
	form := &p.rule
	if !form.listed {
		form.files, form.listed = p.state.Rules.Names(), true
	}
	for _, name := range form.files {
		if p.choice(r, printable.Line(name), "", name == form.current.spelling) {
			form.field.SetText(name)
			p.applyRule()
		}
	}
}

func (p *Panel) historySwitch(r *widget.Rect) {
	rule := p.state.Config.Rule
	button := widget.Button{Label: "Add history to this rule", Disabled: rule.Family() != life.TwoState}
	if rule.OnlyMarks() {
		button = widget.Button{Label: "Remove the history"}
	}
	p.action(r.Top(widget.ControlHeight), input.SwitchHistory, button)
	r.Top(gap)
}
