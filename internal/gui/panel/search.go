package panel

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"gpulife/internal/gui/catalog"
	"gpulife/internal/gui/widget"
	"gpulife/internal/platform/printable"
	"gpulife/pattern"
)

func holdsEveryWord(text string, words []string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// matches returns the entries that hold every word of the search, first those
// that have it in their name.
func (l *library) matches() []pattern.Entry {
	var found []pattern.Entry
	query := strings.ToLower(l.search.Text())
	for _, entry := range l.entries {
		text := strings.Join([]string{entry.Name, entry.Kind, credit(entry), entry.Description}, " ")
		if holdsEveryWord(text, strings.Fields(query)) {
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

// fileMatches keeps the last search of a listing, which may be long.
type fileMatches struct {
	listing *catalog.Listing
	query   string
	found   []catalog.Entry
}

// of returns the files whose path within the listing holds every word, first those whose own name does.
func (m *fileMatches) of(listing *catalog.Listing, query string) []catalog.Entry {
	if listing == nil {
		return nil
	}
	if listing != m.listing || query != m.query {
		words := strings.Fields(strings.ToLower(query))
		var byName, byFolder []catalog.Entry
		for _, entry := range listing.Entries {
			switch {
			case !holdsEveryWord(entry.Name, words):
			case holdsEveryWord(filepath.Base(entry.Name), words):
				byName = append(byName, entry)
			default:
				byFolder = append(byFolder, entry)
			}
		}
		*m = fileMatches{listing, query, append(byName, byFolder...)}
	}
	return m.found
}

type results struct {
	builtIn       []pattern.Entry
	recent, files []catalog.Entry
	// tree is nil while the folder is being listed.
	tree *catalog.Listing
}

func (p *Panel) results() results {
	l := &p.library
	tree := p.watchFolder(&l.tree, "", catalog.ListAll)
	query := l.search.Text()
	return results{l.matches(), l.recentMatches.of(p.recentFiles(), query), l.treeMatches.of(tree, query), tree}
}

// takeFirst does what a click on the first result would, unless it has to wait for a listing.
func (p *Panel) takeFirst() (done bool) {
	found := p.results()
	switch files := slices.Concat(found.recent, found.files); {
	case len(found.builtIn) > 0:
		p.ui.Focus(nil)
		p.host.Stamp(found.builtIn[0])
	case found.tree == nil || p.recentFiles() == nil:
		return false
	case len(files) > 0:
		p.ui.Focus(nil)
		p.state.Files.Open(files[0].Path)
	}
	return true
}

func (p *Panel) resultList(r *widget.Rect) {
	found := p.results()
	heading := func(name string, count int) {
		if count > 0 {
			p.caption(r, name, humanize.Comma(int64(count)))
		}
	}
	heading(sources[builtInSource], len(found.builtIn))
	p.builtInRows(r, found.builtIn)
	heading(sources[recentSource], len(found.recent))
	p.fileRows(r, "recent", found.recent)
	if found.tree == nil {
		p.placeholder(r, "Searching the folder…")
		return
	}
	heading(fmt.Sprintf("In “%s”", printable.Line(filepath.Base(found.tree.Folder))), len(found.files))
	p.fileRows(r, "file", found.files)
	switch {
	case found.tree.Cut:
		p.placeholder(r, "The folder is too large to search whole.")
	case len(found.builtIn)+len(found.recent)+len(found.files) == 0:
		p.placeholder(r, "No pattern matches.")
	}
}
