package cpusimd

import (
	"sync/atomic"

	"gpulife/internal/engine/tiles"
)

// worker is one thread's working space.
type worker struct {
	// sheets are allocated alone, which aligns them to cache lines.
	sheets  *[2]sheet
	signals signals
	own     ownCells
	planes  []*sheet
	// running says that a goroutine has this worker.
	running atomic.Bool
}

func (s *store) Step(pass tiles.Pass, from tiles.Side, jobs []tiles.Job, results tiles.Results) error {
	s.pool.each(len(jobs), func(w *worker, first, end int) {
		for i := first; i < end; i++ {
			job := &jobs[i]
			var populations []int32
			if results.Populations != nil {
				populations = results.Populations[i*s.longestPass:][:s.longestPass]
			}
			if s.machine != nil {
				outcome := s.stepMachine(w, pass, from, job, populations)
				if results.Outcomes != nil {
					results.Outcomes[i] = outcome
				}
				continue
			}
			if s.wide != nil {
				outcome, population := s.stepWide(pass, from, job)
				if results.Outcomes != nil {
					results.Outcomes[i] = outcome
				}
				if populations != nil {
					populations[0] = population
				}
				continue
			}
			result := s.evolve(w, pass, from, job, &jobs[min(i+1, len(jobs)-1)], populations)
			target := s.cellsAt(job.Target, from.Other())
			if results.Outcomes != nil {
				previous := target
				if job.TargetBlank {
					previous = &blank
				}
				results.Outcomes[i] = result.compare(previous)
			}
			for word := range target {
				copy(target[word][:], result.column(word)[:])
			}
		}
	})
	return nil
}

// evolve returns a sheet that holds the job's tile at the end of the pass. It
// counts each generation into populations, unless that is nil.
func (s *store) evolve(w *worker, pass tiles.Pass, from tiles.Side, job, next *tiles.Job, populations []int32) *sheet {
	var around [9]*tileCells
	for i, slot := range job.Around {
		around[i] = s.cellsAt(slot, from)
	}
	source, target := &w.sheets[0], &w.sheets[1]
	source.gather(&around, pass.Generations)
	for _, patch := range job.Patches {
		source.addPatch(patch, s.cellsAt(patch.From, from))
	}
	place := locate
	if s.weaver != nil {
		margin := wholeVectors(pass.Generations)
		s.weaver.weave(&source[0][firstRow-margin], tiles.Size+2*margin)
		place = wovenPlace
	}
	if populations != nil {
		w.own.fit(job.Grid, place)
	}
	// Each generation fetches a column that this thread will soon need.
	soon := [...]*tileCells{
		s.cellsAt(job.Target, from.Other()),
		s.cellsAt(next.Around[4], from), s.cellsAt(next.Around[5], from), s.cellsAt(next.Around[7], from),
	}
	for generation := range pass.Generations {
		// Only rows that can still affect the tile are computed.
		needed := pass.Generations - 1 - generation
		margin := wholeVectors(needed)
		s.phases[(pass.Phase+generation)&(len(s.phases)-1)](w, sweep{
			source: source, target: target, first: firstRow - margin, rows: tiles.Size + 2*margin,
			spare: margin - needed, last: needed == 0,
			prefetch: &soon[generation/tiles.RowWords%len(soon)][generation%tiles.RowWords][0],
		})
		source, target = target, source
		if s.deadEdges {
			source.killPastEdges(job.Grid, place)
		}
		if populations != nil {
			populations[generation] = w.own.population(source, s.count)
		}
	}
	if s.weaver != nil {
		s.weaver.unweave(&source[0][firstRow], tiles.Size)
	}
	source.clip(job.Grid)
	return source
}

func wholeVectors(rows int) int { return (rows + vectorRows - 1) &^ (vectorRows - 1) }
