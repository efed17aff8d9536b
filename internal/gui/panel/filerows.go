package panel

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"gpulife/internal/gui/catalog"
	"gpulife/internal/gui/widget"
	"gpulife/internal/platform/printable"
	"gpulife/life"
)

// fileRows takes a name for the list, as a file may be in two.
func (p *Panel) fileRows(r *widget.Rect, list string, entries []catalog.Entry) {
	const slowSize = 128 << 10
	files := p.state.Files
	p.ui.List(r, len(entries), widget.ItemHeight, func(i int, row widget.Rect) {
		file := entries[i]
		item := widget.Item{
			Name: list + " " + file.Path, Title: printable.Line(filepath.Base(file.Name)), PictureWidth: pictureWidth,
			Picture: widget.Thumbnail{
				Key:     fmt.Sprint("file ", file.Size, " ", file.Modified.UnixNano(), " ", file.Path),
				Preview: func() widget.Preview { return previewOf(file) },
				Slow:    file.Size > slowSize || strings.EqualFold(filepath.Ext(file.Name), ".gz"),
			},
			Chosen: file.Path == cmp.Or(p.state.Stamping, files.Path),
			Action: &widget.ItemAction{
				Label: "Stamp", Tip: "Place it among the present cells", Do: func() { files.Stamp(file.Path) },
			},
		}
		if p.ui.Item(row, item) && !p.doubleClicked() {
			files.Open(file.Path)
		}
	})
}

func previewOf(file catalog.Entry) widget.Preview {
	const longestTip = 600
	preview, err := catalog.ReadPreview(file.Path)
	switch {
	case errors.Is(err, catalog.ErrNoPreview):
		detail := humanize.IBytes(uint64(file.Size)) + "  ·  No preview"
		return widget.Preview{Icon: widget.File, Detail: detail, Tip: printable.Line(file.Path)}
	case err != nil:
		detail := "Cannot be read"
		if _, ofRule := errors.AsType[*life.RuleError](err); ofRule {
			detail = "Unsupported rule"
		}
		tip := shortened(printable.Line(err.Error()), longestTip)
		return widget.Preview{Icon: widget.Warning, Detail: detail, Tip: tip}
	}
	detail := dimensions(preview.Bounds.Width, preview.Bounds.Height)
	if preview.Bounds.Empty() {
		detail = "No live cells"
	}
	if preview.Rule != (life.Rule{}) {
		detail += "  ·  " + preview.Rule.String()
	} else if preview.Author != "" {
		detail += "  ·  " + shortened(preview.Author, longestTip)
	}
	tip := cmp.Or(preview.Name, printable.Line(filepath.Base(file.Path)))
	if comments := strings.Fields(strings.Join(preview.Comments, " ")); len(comments) > 0 {
		tip += ": " + strings.Join(comments, " ")
	}
	return widget.Preview{Cells: preview.Cells, Icon: widget.File, Detail: detail, Tip: shortened(tip, longestTip)}
}

// shortened returns a copy, which does not keep a long text in memory.
func shortened(text string, most int) string { return fmt.Sprintf("%.*s", most, text) }
