package tiles

// State is what the schedule knows about one side of a tile, packed as a device
// keeps it: where it is alive, where its last pass changed it, and some flags.
// shaders/schedule.glsl has the same bits.
type State uint32

const (
	// stateStale says that the next pass onto this side must step the tile.
	stateStale State = 1 << (16 + iota)
	// stateAltered says that some pass before the last has changed the side.
	stateAltered
	// stateCounted says that the side's populations are those of its last pass.
	stateCounted
)

// Outcome returns what the last pass learnt.
func (s State) Outcome() Outcome { return Outcome{Live: Parts(s), Changed: Parts(s >> 8)} }

// stateIndex is where a list of states has the one for a side of a slot.
func stateIndex(slot Slot, side Side) int { return 2*int(slot) + int(side) }

// MostBatchPasses is the most passes that end in one batch.
const MostBatchPasses = 256

// Slice is the part of a pass that steps a range of slots.
type Slice struct {
	Plan
	First, End Slot
	// Repeat says that the last two passes watched nothing too, so this one has
	// nothing to decide and no state to change.
	Repeat bool
}

// Schedule is the state of every slot, as it passes to and from a device.
type Schedule struct {
	// States has two entries for each slot.
	States []State
	// Populations has LongestPass entries for each state, or is nil if no pass will count.
	Populations []int32
	// Awake counts the tiles of the first pass. A device need not give it back.
	Awake int
}

// Report is what a device says of a finished batch.
type Report struct {
	// Sleepers counts the slots of its slices that had no work to do.
	Sleepers int
	// Resting counts those of them that are alive, in the passes that show rest.
	Resting int
	// Totals has LongestPass entries for each call of Total: the population after each generation.
	Totals []int64
	// States is empty unless it was asked for.
	States []State
}

// Scheduler is a Store that can decide for itself which tiles to step. Work is
// sent in batches, of which at most two are under way.
type Scheduler interface {
	// Prefers reports whether the device should schedule so many slots, given
	// how many of them are awake, and whether any pass will count.
	Prefers(slots, awake int, counting bool) bool
	// RepaysWatching reports whether watching for changes saves more than it costs,
	// in a pass where so many tiles are awake and so many live ones rest.
	RepaysWatching(awake, resting int) bool
	// RunsAhead reports whether the device works while the host goes on.
	RunsAhead() bool
	// Relink says that a slot's Job has changed.
	Relink(slot Slot)
	// OnThread calls work on the device's thread, where the calls below, and
	// Reserve, cost no change of thread.
	OnThread(work func() error) error

	// Prepare does now what the first pass would have to. describe gives the Job of
	// a slot, with every neighbour that exists.
	Prepare(describe func(Slot, *Job))
	// Begin takes over the schedule, with room for it to grow to so many slots.
	Begin(schedule Schedule, room int, describe func(Slot, *Job))
	// Send adds a slice to the batch. After an error it has done nothing.
	Send(slice Slice) error
	// Total adds up the populations of a side, once all its slices are sent.
	Total(side Side, slots int) error
	// EndBatch starts the batch, whose report will have the states of so many slots.
	EndBatch(slots int)
	// Collect waits for the oldest batch. The report is valid until the next call.
	Collect() (Report, error)
	// ReadSchedule reads it back, once every batch is collected.
	ReadSchedule(schedule Schedule) error
}
