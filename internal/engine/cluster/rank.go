package cluster

import "gpulife/life"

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
	open   func(choice []byte) (Device, error)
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

// Serve carries out the leader's orders until it calls Finish. Choice is that of OpenDevices.
func Serve[Choice any](r *Rank, open func(Choice) (Device, error)) {
	r.open = func(choice []byte) (Device, error) { return open(decode[Choice](choice)) }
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
func OpenDevices[Choice any](r *Rank, choice Choice, own Device) (engines []string, err error) {
	r.open = func([]byte) (Device, error) { return own, nil }
	answer, err := r.command(order{Action: openDevice, Question: encode(choice)}, leaderData{})
	return answer.Engines, err
}
