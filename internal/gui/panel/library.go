package panel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gpulife/internal/gui/widget"
	"gpulife/life"
	"gpulife/pattern"
)

type library struct {
	search  widget.Field
	entries []pattern.Entry
	// query is the search that the list was last scrolled for.
	query string
}

func newLibrary() library {
	return library{
		search:  widget.Field{Name: "Search patterns", Icon: widget.Search},
		entries: pattern.Library(),
	}
}

// matches returns the entries that hold every word of the search, first those
// that have it in their name.
func (l *library) matches() []pattern.Entry {
	var found []pattern.Entry
	query := strings.ToLower(l.search.Text())
	for _, entry := range l.entries {
		text := strings.ToLower(strings.Join([]string{entry.Name, entry.Kind, credit(entry), entry.Description}, " "))
		missing := func(word string) bool { return !strings.Contains(text, word) }
		if !slices.ContainsFunc(strings.Fields(query), missing) {
			found = append(found, entry)
		}
	}
	rank := func(entry pattern.Entry) int {
		switch {
		case entry.Name == query:
			return 0
		case strings.Contains(entry.Name, strings.ReplaceAll(query, " ", "-")):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b pattern.Entry) int { return rank(a) - rank(b) })
	return found
}

func credit(entry pattern.Entry) string {
	if entry.Year == 0 {
		return entry.Discoverer
	}
	return strings.TrimPrefix(fmt.Sprint(entry.Discoverer, ", ", entry.Year), ", ")
}

func (p *Panel) patternSearch(r *widget.Rect) {
	l := &p.library
	if p.ui.Field(r.Top(widget.ControlHeight).Inset(margin, 0), &l.search) {
		if found := l.matches(); len(found) > 0 {
			p.ui.Focus(nil)
			p.host.Stamp(found[0])
		}
	}
	if l.query != l.search.Text() {
		l.query = l.search.Text()
		p.scrolls[patternsTab] = widget.Scroll{}
	}
	r.Top(4)
}

func (p *Panel) patternList(r *widget.Rect) {
	found := p.library.matches()
	kind := ""
	if len(found) == 0 {
		p.ui.Label(r.Top(64), "No pattern matches.", widget.Body, p.ui.Theme.Muted, widget.Middle)
	}
	r.Top(4)
	for _, entry := range found {
		if entry.Kind != kind && p.library.query == "" {
			kind = entry.Kind
			p.caption(r, sentence(kind), "")
		}
		p.patternRow(r.Top(widget.ItemHeight), entry)
	}
	r.Top(gap)
}

func (p *Panel) patternRow(r widget.Rect, entry pattern.Entry) {
	cells := func() (*life.Bitmap, error) { return cellsOf(entry) }
	item := widget.Item{
		Name: entry.Name, Picture: widget.Thumbnail{Key: "library " + entry.Name, Cells: cells}, PictureWidth: 76,
		Title: title(entry.Name), Detail: credit(entry),
		Tip: widget.Tip{Text: entry.Description}, Chosen: entry.Name == p.state.Stamping,
	}
	if p.ui.Item(r, item) {
		p.host.Stamp(entry)
	}
}

// title turns "gosper-gun" into "Gosper gun", and leaves "r-pentomino" its hyphen.
func title(name string) string {
	if !strings.ContainsAny(name, "aeiouy") {
		return strings.ToUpper(name)
	}
	head := min(2, len(name))
	return strings.ToUpper(name[:1]) + name[1:head] + strings.ReplaceAll(name[head:], "-", " ")
}

func cellsOf(entry pattern.Entry) (*life.Bitmap, error) {
	opened, err := entry.Open()
	if err != nil {
		return nil, err
	}
	cells, err := opened.Read(context.Background(), opened.Bounds())
	return cells, errors.Join(err, opened.Close())
}
