package panel

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gpulife/internal/gui/catalog"
	"gpulife/internal/gui/widget"
	"gpulife/internal/platform/printable"
	"gpulife/pattern"
)

var extensions = []string{".rle", ".cells", ".lif", ".mc", ".lifesnap", ".pbm", ".npy"}

type listEntry struct {
	name   string
	folder bool
}

// browser is the dialog that opens, saves, or chooses a folder.
type browser struct {
	*Panel
	saving bool
	// wantsFolder says that the answer is a folder, and golly is then Golly's, if there is one.
	wantsFolder bool
	golly       string
	choose      func(path string)

	folder string
	list   []listEntry
	scroll widget.Scroll
	name   widget.Field
}

// AskOpen shows the files of a folder, and calls choose with the one picked.
func (p *Panel) AskOpen(folder string, choose func(path string)) {
	p.browse(&browser{choose: choose}, folder, "")
}

// AskSave suggests a path, and calls choose with one that can be written.
func (p *Panel) AskSave(path string, choose func(path string)) {
	p.browse(&browser{saving: true, choose: choose}, filepath.Dir(path), filepath.Base(path))
}

func (p *Panel) askFolder(folder string, choose func(path string)) {
	for !isFolder(folder) && filepath.Dir(folder) != folder { // it may have been removed
		folder = filepath.Dir(folder)
	}
	p.browse(&browser{wantsFolder: true, golly: catalog.GollyFolder(), choose: choose}, folder, "")
}

func (p *Panel) browse(b *browser, folder, name string) {
	b.Panel = p
	b.name.Name = "File name or path"
	if b.wantsFolder {
		b.name.Name = "Folder name or path"
	}
	b.name.SetText(name)
	b.enter(folder)
	b.reveal()
}

func (b *browser) reveal() {
	b.prepareDialog()
	b.dialog = b.describe
	b.ui.Focus(&b.name)
}

func (b *browser) enter(folder string) {
	folder, err := filepath.Abs(folder)
	var entries []fs.DirEntry
	if err == nil {
		entries, err = os.ReadDir(folder)
	}
	if err != nil {
		b.name.Problem = err.Error()
		b.folder = cmp.Or(b.folder, folder)
		return
	}
	var folders, files []listEntry
	for _, entry := range entries {
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(folder, entry.Name())):
			folders = append(folders, listEntry{entry.Name(), true})
		default:
			files = append(files, listEntry{entry.Name(), false})
		}
	}
	b.folder = folder
	b.list = append(folders, files...)
	b.scroll = widget.Scroll{}
	b.name.Problem = ""
}

func isFolder(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.IsDir()
}

func (b *browser) describe() {
	c := b.ui
	title, verb := "Open a pattern", "Open"
	switch {
	case b.saving:
		title, verb = "Save a pattern", "Save"
	case b.wantsFolder:
		title, verb = "Choose a folder of patterns", "Use this folder"
	}
	r := b.beginDialog(title, 560, 500).Inset(dialogPadding, 0)
	b.location(r.Top(widget.ControlHeight))
	r.Top(gap)
	r.Bottom(dialogPadding)
	buttons := r.Bottom(widget.ControlHeight)
	r.Bottom(10)
	problem := r.Bottom(len(c.Wrap(b.name.Problem, widget.Small, r.W, 3)) * widget.LineHeight)
	c.Lines(&problem, c.Wrap(sentence(b.name.Problem), widget.Small, r.W, 3), widget.Small, c.Theme.Danger)
	r.Bottom(2)
	entered := c.Field(r.Bottom(widget.ControlHeight), &b.name)
	r.Bottom(10)
	c.Outline(r, 8, c.Theme.Border)
	c.Scroll(r.Inset(0, 5), 10, &b.scroll, b.files)
	if b.button(&buttons, widget.Button{Label: verb, Emphasis: widget.Primary}) || entered {
		b.accept(b.path())
	}
	if b.button(&buttons, widget.Button{Label: "Cancel"}) {
		b.CloseDialog()
	}
	if b.saving {
		b.formats(buttons.Left(min(buttons.W, 350)))
	}
	golly := widget.Button{Label: "Golly's patterns", Tip: widget.Tip{Text: b.golly}}
	if b.golly != "" && c.Button(buttons.Left(128), golly) {
		b.accept(b.golly)
	}
}

// location shows the end of the folder's path, if all of it does not fit.
func (b *browser) location(r widget.Rect) {
	up := widget.Button{Icon: widget.Up, Tip: widget.Tip{Text: "Parent folder"}}
	if b.ui.Button(r.Left(widget.ControlHeight), up) {
		b.enter(filepath.Dir(b.folder))
	}
	r.Left(10)
	if b.saving && b.button(&r, widget.Button{Label: "Name and comments…"}) {
		b.showDetails(b.reveal)
	}
	path := b.folder
	for rest, more := path, true; more && b.ui.Width(widget.Body, path) > r.W; {
		_, rest, more = strings.Cut(rest, string(filepath.Separator))
		if more {
			path = "…" + string(filepath.Separator) + rest
		}
	}
	b.ui.Label(r, path, widget.Body, b.ui.Theme.Muted, widget.Start)
}

func (b *browser) files(r *widget.Rect) {
	c := b.ui
	if len(b.list) == 0 {
		c.Label(r.Top(48), "This folder is empty.", widget.Body, c.Theme.Muted, widget.Middle)
	}
	list := b.list // a click may enter another folder
	c.List(r, len(list), 28, func(i int, row widget.Rect) {
		file := list[i]
		chosen := file.name == b.name.Text()
		path := filepath.Join(b.folder, file.name)
		ink := c.Theme.Text
		var touch widget.Touch
		if b.wantsFolder && !file.folder {
			ink = c.Theme.Faint
		} else {
			touch = c.Row("file "+file.name, row, chosen)
		}
		switch clicked := touch.Clicked; {
		case clicked && file.folder:
			b.enter(path)
		case clicked && chosen:
			b.accept(path)
		case clicked:
			b.name.SetText(file.name)
		}
		icon, tint := widget.File, c.Theme.Muted
		if file.folder {
			icon, tint = widget.Folder, c.Theme.Accent[0]
		}
		c.Icon(row.Left(32), icon, tint)
		c.Label(row, printable.Line(file.name), widget.Body, ink, widget.Start)
	})
}

func (b *browser) formats(r widget.Rect) {
	name := strings.TrimSuffix(b.name.Text(), ".gz")
	current := slices.Index(extensions, filepath.Ext(name))
	if chosen := b.ui.Segments(r, current, extensions...); chosen != current {
		b.name.SetText(cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), "untitled") + extensions[chosen])
	}
}

// path reads the field as a shell would, from the folder shown.
func (b *browser) path() string {
	path := b.name.Text()
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(b.folder, path)
}

func (b *browser) accept(path string) {
	if b.wantsFolder {
		b.acceptFolder(path)
		return
	}
	if isFolder(path) {
		b.name.SetText("")
		b.enter(path)
		return
	}
	if b.saving && filepath.Ext(path) == "" {
		path += extensions[0]
	}
	_, err := os.Stat(path)
	exists := err == nil
	if b.saving {
		err = pattern.CheckOutput(path)
	} else {
		err = catalog.CheckRegular(path)
	}
	switch {
	case err != nil:
		b.name.Problem = err.Error()
	case b.saving && exists:
		b.Ask("Replace the file?", filepath.Base(path)+" already exists. Saving replaces what it holds.",
			Answer{Label: "Replace", Then: func() { b.choose(path) }})
	default:
		b.CloseDialog()
		b.choose(path)
	}
}

func (b *browser) acceptFolder(path string) {
	if !isFolder(path) {
		b.name.Problem = "there is no folder " + path
		return
	}
	b.CloseDialog()
	b.choose(filepath.Clean(path))
}
