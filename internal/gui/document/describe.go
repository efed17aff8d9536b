package document

import (
	"context"

	"gpulife/pattern"
)

// Describe changes the name, author and comments, as one undo step.
func (d *Document) Describe(info pattern.Info) error {
	bytes := len(info.Name) + len(info.Author)
	for _, line := range info.Comments {
		bytes += len(line)
	}
	return d.edit(entry{ancestry: ancestry{info: &info}, bytes: int64(bytes), apply: changeNoCells}, true)
}

func changeNoCells(context.Context, *Document) error { return nil }
