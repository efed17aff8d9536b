package cpusimd

import (
	"math/bits"

	"gpulife/internal/engine/counting"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// wideProgram steps the rules that have more states or range, one generation in a pass.
type wideProgram struct {
	rule   life.Rule
	walk   counting.Walk
	phases []counting.Phase
	// originIsOdd is the parity of x+y at each tile's top-left cell.
	originIsOdd int64
}

func newWideProgram(config life.Config) *wideProgram {
	bounds := config.Universe.Bounds()
	p := &wideProgram{rule: config.Rule, originIsOdd: (bounds.X + bounds.Y) & 1}
	if rule := config.Rule.Counting(); rule != nil {
		p.walk, p.phases = counting.WalkOf(rule), counting.Phases(rule)
	}
	return p
}

// surroundings returns a job's tile and the cells within range of it.
func (s *store) surroundings(job *tiles.Job, from tiles.Side) *life.Bitmap {
	all, _ := life.NewBitmap(tiles.Whole.Rect(0, 0).Grow(int64(s.wide.rule.Range())))
	for plane := range s.planes {
		target := all.Plane(plane)
		for position, slot := range job.Around {
			for word, column := range s.planeAt(slot, from, plane) {
				for y, cells := range column {
					target.SetWord(int64((position%3-1)*tiles.Size+64*word), int64((position/3-1)*tiles.Size+y), cells, cells)
				}
			}
		}
		for _, patch := range job.Patches {
			source := s.planeAt(patch.From, from, plane)
			for down := range patch.To.Bottom - patch.To.Top {
				for across := range patch.To.Right - patch.To.Left {
					x := patch.Start.X + across*patch.Across.X + down*patch.Down.X
					y := patch.Start.Y + across*patch.Across.Y + down*patch.Down.Y
					cell := source[x/64][y] >> (x & 63) & 1
					target.SetWord(int64(patch.To.Left+across), int64(patch.To.Top+down), cell, cell)
				}
			}
		}
	}
	return all
}

func (s *store) stepWide(pass tiles.Pass, from tiles.Side, job *tiles.Job) (outcome tiles.Outcome, population int32) {
	before := s.surroundings(job, from)
	after, _ := life.NewBitmap(tiles.Whole.Rect(0, 0).Intersect(job.Grid.Rect(0, 0)))
	if s.wide.phases != nil {
		s.wide.count(before, after, s.wide.phases[pass.Phase])
	} else {
		s.wide.lookUp(before, after)
	}
	now := make([]tiles.Cells, s.planes)
	tiles.Paste(now, tiles.Region{Box: tiles.Whole}, after)
	old := make([]tiles.Cells, s.planes)
	if !job.TargetBlank {
		_ = s.Download(from.Other(), []tiles.Slot{job.Target}, old)
	}
	_ = s.Upload(from.Other(), []tiles.Slot{job.Target}, now)
	halo := s.wide.rule.Range()
	for _, word := range now[0] {
		population += int32(bits.OnesCount64(word))
	}
	return tiles.Outcome{Live: now[0].Parts(halo), Changed: tiles.Changes(now, old, halo)}, population
}

func (p *wideProgram) lookUp(before, after *life.Bitmap) {
	var states [tiles.Size + 2][tiles.Size + 2]uint8
	for y := range states {
		for run := range before.StateRuns(int64(y - 1)) {
			for x := range run.Length {
				states[y][run.X+x+1] = run.State
			}
		}
	}
	tree := p.rule.Tree()
	for y := range after.Area().Height {
		for x := range after.Area().Width {
			var square life.Square
			for row := range int64(3) {
				copy(square[3*row:], states[y+row][x:x+3])
			}
			if square != (life.Square{}) {
				after.SetState(x, y, tree.Next(&square))
			}
		}
	}
}

func (p *wideProgram) count(before, after *life.Bitmap, phase counting.Phase) {
	rule := life.Counting{States: p.rule.States(), Births: phase.Births, Survivals: phase.Survivals}
	byState := map[int32]*life.Bitmap{}
	var counts [2][tiles.Size]int
	for y := range after.Area().Height {
		segments, row := p.walk.Next, &counts[y%int64(p.walk.Stride)]
		if y < int64(p.walk.Stride) {
			segments = p.walk.First
		}
		for _, segment := range segments {
			if byState[segment.State] == nil {
				byState[segment.State] = before.MapStates(func(state uint8) uint8 {
					if int32(state) == segment.State {
						return 1
					}
					return 0
				})
			}
			for left := int64(0); left < tiles.Size; left += 32 {
				word := byState[segment.State].Word(left+int64(segment.DX), y+int64(segment.DY))
				for x := left; x < left+32 && word != 0; x++ {
					row[x] += int(segment.Weight) * bits.OnesCount32(uint32(word)&segment.Masks[(x+y+p.originIsOdd)&1])
					word >>= 1
				}
			}
		}
		for x := range after.Area().Width {
			if state := before.State(x, y); state != 0 || row[x] != 0 {
				after.SetState(x, y, rule.Next(state, row[x]))
			}
		}
	}
}
