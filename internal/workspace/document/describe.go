package document

import (
	"cmp"
	"context"

	"gpulife/pattern"
)

// Describe changes the name, author and comments, as one undo step. It leaves the Lineage as it is.
func (d *Document) Describe(info pattern.Info) error {
	bytes := len(info.Name) + len(info.Author)
	for _, line := range info.Comments {
		bytes += len(line)
	}
	described := d.inheritance()
	described.info = &info
	d.branch()
	d.record(entry{ancestry: described, bytes: int64(bytes), apply: changeNoCells})
	return d.checkpointIfDue(1)
}

func changeNoCells(context.Context, *Document) error { return nil }

// inheritance returns what the present passes to the next entry.
func (d *Document) inheritance() ancestry {
	present := d.present().ancestry
	present.info = cmp.Or(d.rewoundInfo, present.info)
	return present
}

// Source returns what the present cells started from, as last described.
func (d *Document) Source() Source {
	present := d.inheritance()
	source := *present.source
	if present.info != nil {
		source.Info = *present.info
	}
	return source
}
