//go:build cgo && !egl

package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"gpulife/internal/analysis/objects"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/workspace/document"
	"gpulife/life"
	"gpulife/pattern"
)

// largestCopy is in bytes at one bit per cell. A soup's RLE is six times that.
const largestCopy = 4 << 20

func (a *app) copySelection(cut bool) {
	t, done := task{name: "Copying", stoppable: true}, "Copied"
	if cut {
		t.name, t.effect, done = "Cutting", edits, "Cut"
	}
	a.onSelection(t, func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
		text, population, err := asRLE(ctx, doc.Engine(), s.Area)
		if err == nil && cut {
			err = doc.Erase(s.Area)
		}
		return func() {
			a.window.SetClipboard(text)
			noun := english.PluralWord(int(min(population, 2)), "cell", "")
			a.panel.Tell(fmt.Sprintf("%s %s %s.", done, humanize.Comma(population), noun))
		}, err
	})
}

func captureForClipboard(ctx context.Context, engine life.Engine, area life.Rect) (*sparse.Cells, int64, error) {
	clip, population, err := document.Capture(ctx, engine, area, largestCopy)
	switch {
	case errors.Is(err, sparse.ErrTooLarge):
		err = errors.New("that is too large for the clipboard; save it to a file instead")
	case err == nil && population == 0:
		err = errors.New("there are no live cells to copy")
	}
	return clip, population, err
}

func asRLE(ctx context.Context, engine life.Engine, area life.Rect) (text string, population int64, err error) {
	clip, population, err := captureForClipboard(ctx, engine, area)
	if err != nil {
		return "", 0, err
	}
	var rle strings.Builder
	err = pattern.Write(ctx, &rle, pattern.RLE, clip.At(0, 0), pattern.Header{Rule: engine.Rule()})
	// The first line gives a place and a generation, which copied cells do not have.
	_, text, _ = strings.Cut(rle.String(), "\n")
	return text, population, err
}

// copyAsCode copies the apgcode of the selection, or else of everything.
func (a *app) copyAsCode() {
	t := task{name: "Working out the apgcode", stoppable: true}
	job := func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
		cells, _, err := captureForClipboard(ctx, doc.Engine(), s.Area)
		if err != nil {
			return nil, err
		}
		code, err := objects.Code(ctx, cells, doc.Config().Rule)
		return func() { a.copyCode(code) }, err
	}
	if !a.state.Selection.Empty() {
		a.onSelection(t, job)
		return
	}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		return job(ctx, doc, &document.Selection{Area: doc.Config().Universe.Bounds()})
	})
}

func (a *app) copyCode(code string) {
	const longest = 40
	a.window.SetClipboard(code)
	if len(code) > longest {
		code = "the apgcode."
	}
	a.panel.Tell("Copied " + code)
}

// clipboardPattern returns what reads the clipboard's text, or says that there is none.
func (a *app) clipboardPattern() (read func() (*pattern.Pattern, error), ok bool) {
	text := a.window.Clipboard()
	if strings.TrimSpace(text) == "" {
		a.panel.Warn("There is no text on the clipboard.")
		return nil, false
	}
	return func() (*pattern.Pattern, error) { return pattern.Read(strings.NewReader(text), "The clipboard") }, true
}

func (a *app) pasteClipboard() {
	if read, ok := a.clipboardPattern(); ok {
		a.startPaste("", read)
	}
}

// openClipboard starts afresh, with the pattern's own rule and grid.
func (a *app) openClipboard() {
	if read, ok := a.clipboardPattern(); ok {
		a.openPattern("clipboard", "", read)
	}
}
