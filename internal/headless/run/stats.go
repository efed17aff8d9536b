package run

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/stall"
	"gpulife/life"
)

// statsFile is a CSV of populations. Rows are written as they come, so that the
// file can be followed, and outlives a run that is killed. A failure ends the
// rows, and not the run.
type statsFile struct {
	path string
	out  io.Writer
	// Either file or stream is set.
	file   *os.File
	stream *lateFile
	// resender wraps the stream.
	resender resender
	failure  error
	// size is the length of the whole rows written.
	size int64
	// latest is the generation of the last row.
	latest int64
	// unwritten is the rows that wait for flush.
	unwritten []byte
}

// statsMark is how far the rows had come. The zero one is before the heading.
type statsMark struct {
	size, latest int64
	sent         position
}

const statsHeading = "generation,population\n"

// samplingEngine writes the rows that fall within each step.
type samplingEngine struct {
	life.Engine
	sampler       tiles.Sampler
	stats         *statsFile
	origin, every int64
}

func (e samplingEngine) Step(ctx context.Context, generations int64) error {
	sampling := tiles.Sampling{Origin: e.origin, Every: e.every, Record: e.stats.queue}
	defer e.stats.flush()
	return e.sampler.StepSampling(ctx, generations, sampling)
}

func createStats(ctx context.Context, path string) (_ *statsFile, err error) {
	s := &statsFile{path: path, latest: -1, unwritten: []byte(statsHeading)}
	if existing, statErr := os.Stat(path); statErr == nil && !existing.Mode().IsRegular() {
		s.stream = &lateFile{path: path}
		s.resender.out = stall.NewWriter(ctx, s.stream, stall.Remarks)
		s.out = &s.resender
		return s, nil
	}
	if s.file, err = os.Create(path); err != nil {
		return nil, err
	}
	s.out = s.file
	return s, nil
}

func (s *statsFile) Close() error {
	if s.stream != nil {
		return s.stream.Close()
	}
	return s.file.Close()
}

func (s *statsFile) record(ctx context.Context, engine life.Engine) error {
	census, err := quadtree.Outline(ctx, engine)
	if err != nil {
		return err
	}
	s.add(engine.Generation(), census.Population)
	return nil
}

func (s *statsFile) add(generation, population int64) {
	s.queue(generation, population)
	s.flush()
}

func (s *statsFile) queue(generation, population int64) {
	s.latest = generation
	s.unwritten = fmt.Appendf(s.unwritten, "%d,%d\n", generation, population)
}

func (s *statsFile) flush() {
	rows := s.unwritten
	s.unwritten = rows[:0]
	if len(rows) == 0 || s.failure != nil {
		return
	}
	written, err := s.out.Write(rows)
	s.size += int64(bytes.LastIndexByte(rows[:written], '\n') + 1)
	s.failure = err
	if err != nil && s.file != nil {
		// Part of a row would read as a wrong population.
		s.failure = errors.Join(err, s.file.Truncate(s.size))
	}
}

func (s *statsFile) mark() statsMark { return statsMark{s.size, s.latest, s.resender.at} }

// rewind drops the rows since a mark. Those sent to a stream are compared when they come again.
func (s *statsFile) rewind(to statsMark) {
	s.latest = to.latest
	s.resender.at = to.sent
	s.unwritten = nil
	if s.file != nil {
		s.failure = cmp.Or(s.failure, s.cutAt(to.size))
	}
	if to.size == 0 {
		s.latest = -1
		s.unwritten = []byte(statsHeading)
		s.flush()
	}
}

// endAt makes the last generation of the run the last row, and reports any
// failure so far. A run that waits for a repeat has gone past it by then.
func (s *statsFile) endAt(generation, population int64) error {
	// Rows sent to a pipe or a terminal cannot be taken back.
	if s.latest > generation && s.file != nil && s.failure == nil {
		s.failure = s.dropFrom(generation)
		s.add(generation, population)
	} else if s.latest < generation {
		s.add(generation, population)
	}
	s.failure = cmp.Or(s.failure, s.resender.checkEnd())
	if s.failure != nil {
		return fmt.Errorf("the statistics in %q are incomplete: %w", s.path, s.failure)
	}
	return nil
}

func (s *statsFile) dropFrom(generation int64) error {
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	var kept int64
	rows := bufio.NewScanner(s.file)
	for rows.Scan() {
		column, _, _ := strings.Cut(rows.Text(), ",")
		if number, err := strconv.ParseInt(column, 10, 64); err == nil && number >= generation {
			break
		}
		kept += int64(len(rows.Bytes())) + 1
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return s.cutAt(kept)
}

func (s *statsFile) cutAt(size int64) error {
	if _, err := s.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	s.size = size
	return s.file.Truncate(size)
}

// lateFile is a pipe or a device that the first write opens, as opening a FIFO
// waits for its reader.
type lateFile struct {
	path string
	file atomic.Pointer[os.File]
}

func (l *lateFile) Write(text []byte) (int, error) {
	if l.file.Load() == nil {
		// Opened for reading too, a pipe would never see its reader leave.
		file, err := os.OpenFile(l.path, os.O_WRONLY, 0)
		if err != nil {
			return 0, err
		}
		l.file.Store(file)
	}
	return l.file.Load().Write(text)
}

func (l *lateFile) Close() error {
	if file := l.file.Load(); file != nil {
		return file.Close()
	}
	return nil
}
