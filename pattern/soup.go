package pattern

import (
	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/cells/sparse"
)

// openSoup makes one of apgsearch's soups, given as soup:ROOT:NUMBER.
func openSoup(source string) (*Pattern, error) {
	p := &Pattern{name: cleanLine(source)}
	p.Name = source
	return p.result(p.makeSoup(source))
}

func (p *Pattern) makeSoup(source string) error {
	id, err := apgsoup.Parse(source)
	if err != nil {
		return err
	}
	soup, cells := id.Soup(), sparse.NewBlocks(&p.file)
	for y := range soup.Height {
		for x := range soup.Width {
			if !soup.Alive(x, y) {
				continue
			}
			if err := cells.AddRun(int64(x), int64(y), 1); err != nil {
				return err
			}
		}
	}
	return p.setCells(cells)
}
