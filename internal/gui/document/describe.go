package document

import (
	"context"

	"gpulife/pattern"
)

// Describe changes the name, author and comments, as one undo step.
func (d *Document) Describe(info pattern.Info) error {
	described := d.Source()
	described.Info = info
	if err := d.edit(entry{apply: func(context.Context, *Document) error { return nil }}, true); err != nil {
		return err
	}
	d.present().source = &described
	return nil
}
