package recovery

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/workspace/document"
)

const (
	// The least time between copies. Generations can be run again, so a run waits longer than an edit.
	editInterval  = time.Second
	runInterval   = 30 * time.Second
	retryInterval = 5 * time.Second
	// costMultiple keeps copying to a small share of the worker's time.
	costMultiple = 10
	pollInterval = 50 * time.Millisecond
)

var errTooLarge = errors.New("this universe is too large to keep a recovery file as you edit, so save it yourself")

// version identifies a document's cells. No document has the zero one.
type version struct {
	changes    int
	generation int64
}

func versionOf(doc *document.Document) version {
	return version{doc.Changes(), doc.Engine().Generation()}
}

// Keeper keeps one window's recovery files: its own, for the cells in view, and one for each draft.
// The zero value is ready. All but
// [Keeper.DiscardEdits] is for the goroutine that has the document.
type Keeper struct {
	// own is nil until the first edit, and exists says that it may be on the disk.
	own    *file
	exists bool
	drafts []*draftFile
	// forgotten are the offers that the window has yet to hear of.
	offers, forgotten []*Offer

	// kept is the version in the file or on its way there, and tried that of the last attempt.
	kept, tried version
	triedAt     time.Time
	cost        time.Duration
	// writing gives the result of the write under way. It is nil if there is none.
	writing chan error
	// failing says that the user knows that writes fail, and toldTooLarge that copies do.
	failing, toldTooLarge bool
	discarded             atomic.Bool
}

// DiscardEdits says that the user has chosen to lose the edits, so Close removes their files.
func (k *Keeper) DiscardEdits() { k.discarded.Store(true) }

// Update brings the file up to date, if that is due. It copies the cells, and leaves the
// writing to another goroutine. It returns when to call it again, or zero, and what to
// warn the user of. A failure leaves the last file as it was.
func (k *Keeper) Update(ctx context.Context, doc *document.Document, running bool) (next time.Time, warning error) {
	draftsWarning := k.updateDrafts(doc)
	next, warning = k.updateOwn(ctx, doc, running)
	return next, errors.Join(draftsWarning, warning)
}

func (k *Keeper) updateOwn(ctx context.Context, doc *document.Document, running bool) (next time.Time, warning error) {
	if k.writing != nil {
		if len(k.writing) == 0 {
			return time.Now().Add(pollInterval), nil
		}
		warning = k.noteResult(k.awaitWrite())
	}
	if !doc.Modified() {
		return time.Time{}, k.removeOwn()
	}
	now := versionOf(doc)
	if now == k.kept || now == k.tried && !k.failing {
		return time.Time{}, warning
	}
	if due := k.due(now, running); time.Now().Before(due) {
		return due, warning
	}
	return time.Now().Add(pollInterval), errors.Join(warning, k.attempt(ctx, doc))
}

func (k *Keeper) due(now version, running bool) time.Time {
	interval := editInterval
	switch {
	case k.failing:
		interval = retryInterval
	case running && now.changes == k.tried.changes:
		interval = runInterval
	}
	return k.triedAt.Add(max(interval, costMultiple*k.cost))
}

func (k *Keeper) attempt(ctx context.Context, doc *document.Document) (warning error) {
	began := time.Now()
	err := k.beginWrite(ctx, doc)
	if errors.Is(err, gpuloss.ErrLost) {
		// The caller may rebuild the cells, which are then due at once.
		return err
	}
	k.tried = versionOf(doc)
	k.triedAt = time.Now()
	k.cost = time.Since(began)
	switch {
	case err == nil:
		return nil
	case !errors.Is(err, sparse.ErrTooLarge):
		return k.noteResult(err)
	}
	k.failing = false
	if k.toldTooLarge {
		return nil
	}
	k.toldTooLarge = true
	return errTooLarge
}

// noteResult returns a warning for the first failure in a row.
func (k *Keeper) noteResult(err error) (warning error) {
	if err != nil && !k.failing {
		warning = fmt.Errorf("your edits are not in a recovery file, so save them yourself: %w", err)
	}
	k.failing = err != nil
	return warning
}

func (k *Keeper) beginWrite(ctx context.Context, doc *document.Document) error {
	cells, _, err := doc.Copy(ctx)
	if err != nil {
		return err
	}
	if err := k.claimOwn(); err != nil {
		return err
	}
	draft := doc.Draft()
	own := k.own
	result := make(chan error, 1)
	go func() { result <- own.write(context.WithoutCancel(ctx), cells, draft.Header, draft.Name) }()
	k.writing = result
	k.kept = versionOf(doc)
	k.exists = true
	return nil
}

func (k *Keeper) awaitWrite() error {
	if k.writing == nil {
		return nil
	}
	err := <-k.writing
	k.writing = nil
	if err != nil {
		k.kept = version{}
	}
	return err
}

func (k *Keeper) claimOwn() (err error) {
	k.own, err = ensure(k.own)
	return err
}

func (k *Keeper) removeOwn() error {
	k.kept, k.tried = version{}, version{}
	if !k.exists {
		return nil
	}
	k.exists = false
	return k.own.remove()
}

// Close writes unsaved edits of any size, or removes the file if there are none, and frees
// every lock. If the cells cannot be trusted, the last file stays as it is.
func (k *Keeper) Close(doc *document.Document, trusted bool) error {
	_ = k.awaitWrite()      // a failed write is repeated below
	_ = k.updateDrafts(doc) // and so is one of these
	var err error
	switch {
	case k.discarded.Load():
		err = k.removeOwn()
	case !trusted:
	case !doc.Modified():
		err = k.removeOwn()
	case versionOf(doc) != k.kept:
		err = k.writeNow(doc)
	}
	for _, offer := range k.offers {
		offer.release()
	}
	if k.own != nil {
		k.own.release()
	}
	return errors.Join(err, k.closeDrafts())
}

func (k *Keeper) writeNow(doc *document.Document) error {
	err := k.claimOwn()
	if err == nil {
		draft := doc.Draft()
		err = k.own.write(context.Background(), doc.Engine(), draft.Header, draft.Name)
	}
	if err != nil {
		return fmt.Errorf("the latest edits are not in a recovery file: %w", err)
	}
	return nil
}
