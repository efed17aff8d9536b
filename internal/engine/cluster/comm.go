// Package cluster divides one grid among the ranks of a job.
//
// Each rank keeps a strip of rows in an ordinary engine, with a halo of its
// neighbours' rows above and below. A halo k times the rule's range deep is good
// for k generations, after which the neighbours exchange new ones.
//
// Rank 0 leads. It has an [Engine] for the whole grid, and turns each call into
// an order that all ranks carry out together, itself included. The others only
// [Serve]. A rank whose work fails still takes its part in every message
// and puts the failure in its reply, so nobody is left waiting.
package cluster

import (
	"bytes"
	"encoding/gob"
	"fmt"
)

const (
	leader = 0
	nobody = -1
)

// Comm carries messages between ranks. It has no errors: a job that loses a
// message or a rank is ended by its launcher.
type Comm interface {
	Rank() int
	Size() int
	// Exchange sends a message to one rank while it receives one from another,
	// and returns when both have arrived. A negative rank leaves that half out.
	Exchange(to int, message []byte, from int) []byte
}

func send(c Comm, to int, message []byte) { c.Exchange(to, message, nobody) }
func receive(c Comm, from int) []byte     { return c.Exchange(nobody, nil, from) }

// treeLinks places a rank in a binomial tree under the leader. Each child's
// subtree is the run of ranks that follows the previous child's.
func treeLinks(c Comm) (parent int, children []int) {
	rank := c.Rank()
	for bit := 1; rank&bit == 0 && rank+bit < c.Size(); bit <<= 1 {
		children = append(children, rank+bit)
	}
	if rank == leader {
		return nobody, children
	}
	return rank & (rank - 1), children
}

// broadcast gives every rank the leader's value.
func broadcast[T any](c Comm, value T) T {
	parent, children := treeLinks(c)
	var message []byte
	if parent == nobody {
		message = encode(value)
	} else {
		message = receive(c, parent)
	}
	for i := range children {
		send(c, children[len(children)-1-i], message) // the largest subtree first
	}
	return decode[T](message)
}

// reduce gives the leader every rank's value, merged in the order of the ranks.
func reduce[T any](c Comm, value T, merge func(T, T) T) T {
	parent, children := treeLinks(c)
	for _, child := range children {
		value = merge(value, decode[T](receive(c, child)))
	}
	if parent != nobody {
		send(c, parent, encode(value))
	}
	return value
}

func encode[T any](value T) []byte {
	var message bytes.Buffer
	if err := gob.NewEncoder(&message).Encode(value); err != nil {
		panic(err) // only a type can be at fault
	}
	return message.Bytes()
}

func decode[T any](message []byte) (value T) {
	if err := gob.NewDecoder(bytes.NewReader(message)).Decode(&value); err != nil {
		panic(fmt.Errorf("the ranks are not all the same build: %w", err))
	}
	return value
}
