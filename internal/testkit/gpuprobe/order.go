//go:build cgo && linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
)

// A sequence is some GL calls that should leave a trial's value in each word of its result.
type sequence struct {
	name    string
	promise promise
	send    func(t *trial)
}

// promise is what OpenGL says of a sequence's result.
type promise int

const (
	right promise = iota
	undefined
	wrong
)

var sequences = []sequence{
	{"clear, upload", right, func(t *trial) {
		t.clear()
		t.upload(t.value)
		t.dispatch(readBuffer)
	}},
	{"upload, dispatch", right, func(t *trial) {
		t.upload(t.value)
		t.dispatch(readBuffer)
	}},
	{"copy, clear", right, func(t *trial) {
		t.dispatch(writeValue)
		t.copy()
		t.clear()
	}},
	{"copy, barrier, overwrite", right, func(t *trial) {
		t.dispatch(writeValue)
		t.copy()
		gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
		t.dispatch(writeZero)
	}},
	{"copy, overwrite", undefined, func(t *trial) {
		t.dispatch(writeValue)
		t.copy()
		t.dispatch(writeZero)
	}},
	{"new storage in use", right, func(t *trial) {
		t.newStorage(t.value)
		t.dispatch(readBuffer)
		t.newStorage(0)
	}},
	{"new buffer in use", right, func(t *trial) {
		t.upload(t.value)
		t.dispatch(readBuffer)
		t.source.Free()
		t.newStorage(0)
	}},
	{"new texture in use", right, func(t *trial) {
		t.newTexture(t.value)
		t.dispatch(readTexture)
		t.newTexture(0)
	}},
	// This shows that a violation would be seen.
	{"control", wrong, func(t *trial) {
		t.upload(t.value)
		t.clear()
		t.dispatch(readBuffer)
	}},
}

// wordCounts has several sizes, since a driver sends small and large data by different paths.
var wordCounts = []int{groupSize, 1 << 12, 1 << 17}

// testOrder counts the trials in which the driver did not keep the order of calls.
func testOrder(limit time.Duration) error {
	driver, err := egl.New(0)
	if err != nil {
		return err
	}
	thread, err := opengl.NewThread(driver)
	if err != nil {
		return err
	}
	err = thread.Do(func() error { return runSequences(time.Now().Add(limit)) })
	return errors.Join(err, thread.Close())
}

func runSequences(deadline time.Time) error {
	program, err := opengl.Link(opengl.Stage{Kind: gl.COMPUTE_SHADER, Source: trialShader})
	if err != nil {
		return err
	}
	gl.UseProgram(program)
	var t trial
	trials, violations := 0, make([]int, len(sequences))
	for ; trials == 0 || time.Now().Before(deadline); trials += len(wordCounts) * trialsInFlight {
		for i, s := range sequences {
			for _, words := range wordCounts {
				results, err := t.repeat(s.send, words)
				if err != nil {
					return err
				}
				violations[i] += t.countWrong(results)
			}
		}
	}
	return judge(trials, violations)
}

// countWrong takes the results of the last repeat.
func (t *trial) countWrong(results []uint32) (count int) {
	want := t.value - trialsInFlight
	for result := range slices.Chunk(results, t.words) {
		want++
		if slices.ContainsFunc(result, func(word uint32) bool { return word != want }) {
			count++
		}
	}
	return count
}

func judge(trials int, violations []int) (err error) {
	fmt.Printf("= violations in %d trials each", trials)
	for i, s := range sequences {
		fmt.Printf("; %s: %d", s.name, violations[i])
		switch {
		case s.promise == right && violations[i] > 0:
			err = errors.Join(err, fmt.Errorf("the driver broke the order of %q", s.name))
		case s.promise == wrong && violations[i] < trials:
			err = errors.Join(err, errors.New("the control passed, though it is wrong on purpose"))
		}
	}
	fmt.Println()
	return err
}
