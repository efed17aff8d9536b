package cluster

import "gpulife/life"

// Choice is the backend that the user asked for.
type Choice struct {
	Engine, Kernel, Device string
	// MaxMemory is each rank's budget, or zero for the default.
	MaxMemory int64
	// UnderTest is as in machine.Options.
	UnderTest bool
}

// Device is what one rank steps its strips on.
type Device struct {
	// Engine names its kind, and Name the hardware.
	Engine, Name string
	NewEngine    func(life.Config) (life.Engine, error)
}

// Rank is this process's part in a job. Only rank 0 may give orders.
type Rank struct {
	Share Share

	comm   Comm
	host   string
	open   func(Choice) (Device, error)
	device Device
	// strips holds one for each open Engine, by its number.
	strips  map[int]*strip
	engines int
	// answer is set by AnswerWith.
	answer func(question []byte) ([]byte, error)
}

// Join meets the other ranks, which must all call it.
func Join(comm Comm, location Location) *Rank {
	join := func(a, b []Location) []Location { return append(a, b...) }
	locations := broadcast(comm, reduce(comm, []Location{location}, join))
	return &Rank{Share: shareOf(locations, comm.Rank()), comm: comm, host: location.Host, strips: map[int]*strip{}}
}

// Leads reports whether this is rank 0.
func (r *Rank) Leads() bool { return r.comm.Rank() == leader }

// Size is the number of ranks in the job.
func (r *Rank) Size() int { return r.comm.Size() }

// Serve carries out the leader's orders until it calls Finish.
func (r *Rank) Serve(open func(Choice) (Device, error)) {
	r.open = open
	for {
		o := broadcast(r.comm, order{})
		if o.Action == finish {
			return
		}
		r.carryOut(o, leaderData{})
	}
}

// Finish ends Serve on the other ranks.
func (r *Rank) Finish() { broadcast(r.comm, order{Action: finish}) }

// OpenDevices has every other rank open a device, and gives the leader its own. It
// returns the kind of engine on each rank.
func (r *Rank) OpenDevices(choice Choice, own Device) (engines []string, err error) {
	r.open = func(Choice) (Device, error) { return own, nil }
	answer, err := r.command(order{Action: openDevice, Choice: choice}, leaderData{})
	return answer.Engines, err
}
