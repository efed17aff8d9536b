package document

import (
	"cmp"
	"os"
	"path/filepath"

	"gpulife/pattern"
)

// edition identifies the edits made to a source's cells and description. With none it is zero.
type edition struct {
	revision int
	info     *pattern.Info
}

func (d *Document) edition() edition {
	present := d.inheritance()
	return edition{present.revision, present.info}
}

// Modified reports whether there are edits that have not been saved.
func (d *Document) Modified() bool {
	present := d.edition()
	return present != edition{} && present != d.present().source.saved
}

// MarkSaved records that the present cells are in the file.
func (d *Document) MarkSaved(path string) {
	source := d.present().source
	if earlier := d.owners[absolute(path)]; earlier != nil && absolute(earlier.Target) == absolute(path) {
		earlier.saved = edition{}
	}
	source.saved = d.edition()
	source.Target = path
	d.owners[absolute(path)] = source
}

// SavePath returns the file that may be written without asking, or "". It is where these
// cells were last saved, or else Options.Output, unless that file holds anything else.
func (d *Document) SavePath() string {
	source := d.present().source
	path := cmp.Or(source.Target, d.options.Output)
	if _, err := os.Stat(path); err == nil && d.owners[absolute(path)] != source {
		return ""
	}
	if source.CheckOverwrite(path) != nil {
		return ""
	}
	return path
}

// claimOutput gives Options.Output to the first cells, and to any that are opened from it.
func (d *Document) claimOutput(source *Source) {
	output := absolute(d.options.Output)
	if d.owners[output] == nil || absolute(source.Path) == output {
		d.owners[output] = source
	}
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the current folder has gone
	return cmp.Or(full, path)
}
