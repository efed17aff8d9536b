package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gpulife/internal/workspace/document"
)

// draftFile keeps edits that have left the view.
type draftFile struct {
	draft *document.Draft
	// file is nil if none has been made.
	*file
}

// updateDrafts gives each new draft a file, and follows what has become of the others.
func (k *Keeper) updateDrafts(doc *document.Document) (warning error) {
	drafts := doc.Drafts()
	for _, draft := range drafts {
		if !slices.ContainsFunc(k.drafts, func(kept *draftFile) bool { return kept.draft == draft }) {
			kept := &draftFile{draft, k.takeOwn()}
			k.drafts = append(k.drafts, kept)
			warning = errors.Join(warning, kept.store())
		}
	}
	var remaining []*draftFile
	for _, kept := range k.drafts {
		switch {
		case !slices.Contains(drafts, kept.draft):
			warning = errors.Join(warning, k.replaceOwn(kept.file))
		case doc.Reaches(kept.draft) || kept.draft.Cells != nil:
			remaining = append(remaining, kept)
		default:
			doc.DropDraft(kept.draft)
			k.offerForgotten(kept.file)
		}
	}
	k.drafts = remaining
	return warning
}

// takeOwn gives up the window's file, if there is one. It is the best record of a draft too large to copy.
func (k *Keeper) takeOwn() *file {
	_ = k.awaitWrite() // the file is then older, or absent
	k.kept, k.tried = version{}, version{}
	if !k.exists {
		return nil
	}
	own := k.own
	k.own, k.exists = nil, false
	return own
}

// replaceOwn takes back the file of a draft that is in view again.
func (k *Keeper) replaceOwn(returned *file) error {
	if returned == nil {
		return nil
	}
	_ = k.awaitWrite() // what it writes is removed
	err := k.removeOwn()
	if k.own != nil {
		k.own.release()
	}
	k.own, k.exists = returned, true
	return err
}

// store writes the draft's cells, unless it has done so.
func (f *draftFile) store() (err error) {
	if f.draft.Cells == nil {
		return nil
	}
	if f.file, err = ensure(f.file); err == nil {
		err = f.write(context.Background(), f.draft.Cells, f.draft.Header, f.draft.Name)
	}
	if err != nil {
		return fmt.Errorf("your earlier edits are not in a recovery file, so undo and save them yourself: %w", err)
	}
	f.draft.Cells = nil
	return nil
}

// closeDrafts leaves the files for the next window, unless the user has discarded them.
func (k *Keeper) closeDrafts() (err error) {
	for _, kept := range k.drafts {
		if !k.discarded.Load() {
			err = errors.Join(err, kept.store())
		} else if kept.file != nil {
			err = errors.Join(err, kept.remove())
		}
		if kept.file != nil {
			kept.release()
		}
	}
	return err
}

func (k *Keeper) offerForgotten(forgotten *file) {
	if forgotten == nil {
		return
	}
	offer := &Offer{file: forgotten, Written: time.Now()}
	offer.Problem = offer.readHeader()
	k.offers = append(k.offers, offer)
	k.forgotten = append(k.forgotten, offer)
}

// Forgotten returns an offer for each draft that history has lost since the last call.
func (k *Keeper) Forgotten() []*Offer {
	forgotten := k.forgotten
	k.forgotten = nil
	return forgotten
}
