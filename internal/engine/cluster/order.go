package cluster

import (
	"cmp"

	"gpulife/life"
)

type action int

const (
	finish action = iota + 1
	openDevice
	create
	discard
	fill
	write
	read
	step
	census
	countStates
	occupied
	restore
	save
	ask
)

// order has the arguments of every action.
type order struct {
	Action action
	Engine int

	Setup                   setup
	Area                    life.Rect
	Soup                    life.Soup
	Renew                   bool
	Generation, Generations int64
	File                    File
	Question                []byte
}

// setup is a life.Config that can be sent.
type setup struct {
	Layout layout
	// Definition is the text of a rule file, which other hosts may not have.
	Rule, Definition string
	MaxMemory        int64
	StepSettled      bool
}

func (s setup) rule() (life.Rule, error) {
	if s.Definition != "" {
		return life.ParseRuleFile(s.Definition)
	}
	rule, _, err := life.ParseRule(s.Rule)
	return rule, err
}

// leaderData is the part of an order that stays with the leader.
type leaderData struct {
	cells *life.Bitmap
	emit  func(chunk []byte)
}

// reply has the results of every action.
type reply struct {
	// Failure is that of the lowest rank, and Failures counts all.
	Failure              string
	Failures             int
	OutOfMemory          bool
	LostGPU, FailedCheck bool

	Engines  []string
	Census   life.Census
	States   [][life.MaxStates]int64
	Occupied []life.Rect
	Answers  [][]byte
	// Unseen says that a rank does not have the leader's File.
	Unseen bool
}

func (a reply) merge(b reply) reply {
	return reply{
		Failure: cmp.Or(a.Failure, b.Failure), Failures: a.Failures + b.Failures,
		OutOfMemory: a.OutOfMemory || b.OutOfMemory,
		LostGPU:     a.LostGPU || b.LostGPU, FailedCheck: a.FailedCheck || b.FailedCheck,
		Engines: append(a.Engines, b.Engines...), Census: a.Census.Add(b.Census),
		Occupied: append(a.Occupied, b.Occupied...), Unseen: a.Unseen || b.Unseen,
		Answers: append(a.Answers, b.Answers...), States: append(a.States, b.States...),
	}
}
