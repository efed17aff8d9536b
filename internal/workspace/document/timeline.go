package document

import (
	"context"
	"math"
	"slices"
	"sort"

	"gpulife/life"
	"gpulife/pattern"
)

const (
	// entryOverhead is about what an entry and its closure cost, in bytes.
	entryOverhead = 320
	// maxCheckpoints keeps the search for one to drop short.
	maxCheckpoints = 48
	// maxSources bounds the files that history holds open.
	maxSources = 64
	// lastRunTick leaves the ticks after it for edits.
	lastRunTick = math.MaxInt64 - 1<<40
)

// ancestry is the state that an entry passes to the next.
type ancestry struct {
	source *Source
	// info, if not nil, replaces the source's.
	info *pattern.Info
	// origin is the tick at which the source was loaded, or the generation last set to 0.
	origin int64
	// revision identifies the last edit to the source's cells, or is zero.
	revision int
}

// entry is an edit, a restart or a run of generations. It leads from the tick
// start to the tick end.
type entry struct {
	start, end int64
	// generation is the first of a run, and otherwise the one left behind.
	generation int64
	isRun      bool
	// apply makes an edit. A restart or a jump has none: its base lies at its end.
	apply func(context.Context, *Document) error
	// back is set by a jump, which ends with the cells of this many ticks earlier.
	back int64
	// atomic says that apply changes nothing if it fails, unless the document's lifetime has ended.
	atomic bool
	// joined puts the entry in the same undo step as the one before.
	joined bool
	// isOrigin says that the edit makes a new generation 0.
	isOrigin bool
	// before and after are set by an edit of a selection.
	before, after Selection
	bytes         int64
	ancestry
}

// replacesCells is true of a restart or a jump.
func (e entry) replacesCells() bool { return !e.isRun && e.apply == nil }

type baseKind int

const (
	checkpointBase baseKind = iota
	// sourceBase is one that no replay leads to.
	sourceBase
)

// base is a tick that can be loaded without replay.
type base struct {
	tick int64
	// generation is set for a copy.
	generation int64
	config     life.Config
	load       func(context.Context, life.Engine) error
	bytes      int64
	kind       baseKind
	// copied is what load writes, if the base is a copy.
	copied  life.Reader
	release func()
}

// timeline holds entries and bases in order of tick. It reaches back to its
// first base.
type timeline struct {
	entries []entry
	bases   []base
	now     int64
	// entryBytes is the size of all the entries.
	entryBytes int64
	// grouping says that the entries after the tick groupStart are one undo step.
	grouping   bool
	groupStart int64
}

// leadingTo returns the index of the entry whose ticks include the given one.
func (t *timeline) leadingTo(tick int64) int {
	return sort.Search(len(t.entries), func(i int) bool { return t.entries[i].end >= tick })
}

// basesUpTo counts the bases at or before the tick.
func (t *timeline) basesUpTo(tick int64) int {
	return sort.Search(len(t.bases), func(i int) bool { return t.bases[i].tick > tick })
}

func (t *timeline) present() *entry { return &t.entries[t.leadingTo(t.now)] }

func (t *timeline) firstTick() int64 { return t.bases[0].tick }

func (t *timeline) push(next entry, ticks int64) {
	t.groupStart = min(t.groupStart, t.now) // history may have gone back
	if t.grouping && t.now > t.groupStart {
		next.joined = true
	}
	next.start, next.end = t.now, t.now+ticks
	t.entries = append(t.entries, next)
	t.now = next.end
	t.entryBytes += next.bytes + entryOverhead
}

// truncate drops everything after the present tick.
func (t *timeline) truncate() {
	if len(t.entries) > 0 {
		t.dropBases(t.basesUpTo(t.now), len(t.bases))
		t.dropEntries(t.leadingTo(t.now)+1, len(t.entries))
		t.present().end = t.now
	}
}

func (t *timeline) dropBases(from, to int) {
	for _, dropped := range t.bases[from:to] {
		dropped.release()
	}
	t.bases = slices.Delete(t.bases, from, to)
}

func (t *timeline) dropEntries(from, to int) {
	for _, dropped := range t.entries[from:to] {
		t.entryBytes -= dropped.bytes + entryOverhead
	}
	t.entries = slices.Delete(t.entries, from, to)
}

// limitCheckpoints keeps checkpoints to half the budget.
func (t *timeline) limitCheckpoints(budget int64) {
	for {
		count, bytes := t.measure(checkpointBase)
		spare := t.leastUseful()
		if count <= maxCheckpoints && bytes <= budget/2 || spare == 0 {
			return
		}
		t.dropBases(spare, spare+1)
	}
}

// limitEntries keeps entries and sources to the other half, by forgetting the oldest.
// The present stays within reach.
func (t *timeline) limitEntries(budget int64) {
	for t.basesUpTo(t.now) > 1 {
		if count, bytes := t.measure(sourceBase); count <= maxSources && bytes+t.entryBytes <= budget/2 {
			break
		}
		t.dropOldest()
	}
}

// dropOldest forgets everything before the second base.
func (t *timeline) dropOldest() {
	t.dropBases(0, 1)
	t.dropEntries(0, t.leadingTo(t.firstTick()))
}

// renumber makes the first tick zero.
func (t *timeline) renumber() {
	first := t.firstTick()
	if oldest := &t.entries[0]; oldest.isRun {
		oldest.generation += first - oldest.start
		oldest.start = first
	}
	for i := range t.entries {
		e := &t.entries[i]
		e.start, e.end, e.origin = e.start-first, e.end-first, max(e.origin-first, 0)
	}
	for i := range t.bases {
		t.bases[i].tick -= first
	}
	t.now -= first
	t.groupStart = max(t.groupStart-first, -1)
}

// measure adds up the bases of one kind.
func (t *timeline) measure(kind baseKind) (count int, bytes int64) {
	for _, b := range t.bases {
		if b.kind == kind {
			count++
			bytes += b.bytes
		}
	}
	return count, bytes
}

// leastUseful returns the index of the checkpoint to drop, or zero if there is none.
// It prefers one that is close to its neighbours and far from the present.
func (t *timeline) leastUseful() (index int) {
	least := math.Inf(1)
	for i := 1; i < len(t.bases); i++ {
		next := t.entries[len(t.entries)-1].end
		if i+1 < len(t.bases) {
			next = t.bases[i+1].tick
		}
		loss := float64(next-t.bases[i-1].tick) / (math.Abs(float64(t.now-t.bases[i].tick)) + 1)
		if t.bases[i].kind == checkpointBase && loss < least {
			index, least = i, loss
		}
	}
	return index
}
