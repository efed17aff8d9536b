package density

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// count is the live cells of a sample, and those of them that are changing.
type count struct{ live, changing float64 }

// encode counts a sample as wholly changing once half its cells are.
func (c count) encode(cells float64, sample []byte) {
	if c.live > 0 {
		tone := math.MaxUint16 * scene.ToneOf(c.live/cells)
		binary.NativeEndian.PutUint16(sample, uint16(tone+0.5))
		binary.NativeEndian.PutUint16(sample[2:], uint16(tone*min(2*c.changing/c.live, 1)+0.5))
	}
}

// ToneAt returns the tone of the sample at the start of some bytes.
func (l Layout) ToneAt(samples []byte) float32 {
	if l.Inks != nil {
		return float32(samples[SampleBytes-1]) / math.MaxUint8
	}
	return float32(binary.NativeEndian.Uint16(samples)) / math.MaxUint16
}

// BoundsOf returns the universe of the cells, which is the plane unless they say.
func BoundsOf(cells life.Reader) life.Rect {
	if engine, ok := cells.(life.Engine); ok {
		return engine.Universe().Bounds()
	}
	return life.Universe{}.Bounds()
}

// Sample computes a layout's samples on the CPU, row by row, into zeroed bytes.
// Where a sample is a tile or more, and there are at most three states, it needs
// only a tiled engine's census, and reads no cell.
func Sample(ctx context.Context, cells life.Reader, layout Layout, later Later, samples []byte) (err error) {
	s := newReduction(layout, samples)
	tree, isTree := quadtree.Of(cells)
	switch engine, tiled := ability.Find[tiles.Tiled](cells); {
	case isTree:
		err = s.addTree(ctx, tree, cmp.Or(later.Tree, tree))
	case !tiled || later.Copy != nil:
		err = s.addReader(ctx, cells, later.Copy)
	case layout.Level < tiles.SizeLog || layout.NeedsBlends(engine.Planes()):
		err = s.addTiles(ctx, engine, later.OnOtherSide)
	default:
		err = s.addCensuses(ctx, engine, later.OnOtherSide)
	}
	s.finish()
	return err
}

type reduction struct {
	layout  Layout
	width   int
	samples []byte
	// These hold the samples that gather several tiles, without inks and with them.
	coarse       map[int]count
	coarseBlends map[int]wideBlend
	// These remember inChangingTiles and blendOfNode.
	compared   map[[2]quadtree.ID]float64
	nodeBlends map[quadtree.ID]wideBlend
	// ofCount has the sample for each number of live cells, none of them changing.
	ofCount [][SampleBytes]byte
}

func newReduction(layout Layout, samples []byte) *reduction {
	width, _ := layout.Size()
	return &reduction{
		layout: layout, width: width, samples: samples, coarse: map[int]count{}, coarseBlends: map[int]wideBlend{},
		compared: map[[2]quadtree.ID]float64{}, nodeBlends: map[quadtree.ID]wideBlend{},
	}
}

func (s *reduction) finish() {
	for index, sum := range s.coarse {
		sum.encode(s.cellsPerSample(), s.samples[index*SampleBytes:])
	}
	for index, sum := range s.coarseBlends {
		sum.encode(s.cellsPerSample(), s.samples[index*SampleBytes:])
	}
}

func (s *reduction) cellsPerSample() float64 { return math.Ldexp(1, 2*s.layout.Level) }

// addCensus counts a tile as wholly changing if any cell of it is.
func (s *reduction) addCensus(tile life.Census, changing bool) {
	if inks := s.layout.Inks; inks != nil {
		var blend Blend
		blend.add(inks.ByState[1], int(tile.Population-tile.Even))
		blend.add(inks.ByState[2], int(tile.Even))
		s.addBlend(tile.Bounds.X, tile.Bounds.Y, blend)
		return
	}
	column, row := s.layout.Locate(tile.Bounds.X, tile.Bounds.Y)
	sum := s.coarse[row*s.width+column]
	sum.live += float64(tile.Population)
	if changing {
		sum.changing += float64(tile.Population) / 2
	}
	s.coarse[row*s.width+column] = sum
}

func (s *reduction) addCensuses(ctx context.Context, engine tiles.Tiled, activity bool) error {
	_, side := engine.Store()
	later := map[life.Census]bool{}
	if activity {
		err := engine.Survey(ctx, s.layout.Area, side.Other(), func(tile life.Census) { later[tile] = true })
		if err != nil {
			return err
		}
	}
	return engine.Survey(ctx, s.layout.Area, side, func(tile life.Census) {
		s.addCensus(tile, activity && !later[tile])
	})
}

func (s *reduction) addTiles(ctx context.Context, engine tiles.Tiled, activity bool) error {
	store, side := engine.Store()
	now := make([]tiles.Cells, engine.Planes())
	later := now
	if activity {
		later = make([]tiles.Cells, engine.Planes())
	}
	for _, region := range engine.Regions(s.layout.Area) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := store.Download(side, []tiles.Slot{region.Slot}, now); err != nil {
			return err
		}
		if activity {
			if err := store.Download(side.Other(), []tiles.Slot{region.Other()}, later); err != nil {
				return err
			}
		}
		s.addPlanes(region.X, region.Y, now, later)
	}
	return nil
}

// addReader takes any cells, and the same two generations later or nil.
func (s *reduction) addReader(ctx context.Context, reader, later life.Reader) error {
	occupied, err := reader.Occupied(ctx)
	if err != nil {
		return err
	}
	return s.addSquares(ctx, reader, later, occupied)
}

func (s *reduction) addSquares(ctx context.Context, reader, later life.Reader, occupied []life.Rect) error {
	var planes []tiles.Cells
	for _, square := range sparse.TilesOver(occupied, s.layout.Area) {
		now, err := reader.Read(ctx, square)
		then := now
		if err == nil && later != nil && later != reader {
			then, err = later.Read(ctx, square)
		}
		if err != nil {
			return err
		}
		if each := max(now.Planes(), then.Planes()); s.layout.Level < tiles.SizeLog || s.layout.NeedsBlends(each) {
			planes = slices.Grow(planes[:0], 2*each)[:2*each]
			region := tiles.Region{X: square.X, Y: square.Y, Box: tiles.Whole}
			tiles.Paste(planes[:each], region, now)
			tiles.Paste(planes[each:], region, then)
			s.addPlanes(square.X, square.Y, planes[:each], planes[each:])
		} else if census := now.Census(life.Universe{}); census.Population > 0 {
			s.addCensus(census, !now.Equal(then))
		}
	}
	return nil
}

// addPlanes takes a tile and the same two generations later, which it may spoil.
func (s *reduction) addPlanes(x, y int64, now, later []tiles.Cells) {
	if s.layout.Inks != nil {
		s.addColouredTile(x, y, now)
		return
	}
	for plane := 1; plane < len(now); plane++ {
		for i, word := range &now[plane] {
			later[0][i] &^= word ^ later[plane][i]
		}
	}
	s.addTile(x, y, &now[0], &later[0])
}

// addTile writes the samples of a tile, which are smaller than it.
func (s *reduction) addTile(x, y int64, now, later *tiles.Cells) {
	level, cells := s.layout.Level, s.cellsPerSample()
	side, perRow := 1<<level, tiles.Size>>level
	for live := len(s.ofCount); live <= side*side; live++ {
		s.ofCount = append(s.ofCount, [SampleBytes]byte{})
		count{live: float64(live)}.encode(cells, s.ofCount[live][:])
	}
	field := uint64(1)<<min(side, 64) - 1
	left, top := s.layout.Locate(x, y)
	for row := range perRow {
		var live, changing [tiles.Size]int32
		for i := row * side * tiles.RowWords; i < (row+1)*side*tiles.RowWords; i++ {
			column := i % tiles.RowWords * 64 >> level
			word, dying := now[i], now[i]&^later[i]
			for word != 0 {
				live[column] += int32(bits.OnesCount64(word & field))
				changing[column] += int32(bits.OnesCount64(dying & field))
				word >>= side
				dying >>= side
				column++
			}
		}
		samples := s.samples[((top+row)*s.width+left)*SampleBytes:]
		for column := range perRow {
			sample := (*[SampleBytes]byte)(samples[column*SampleBytes:])
			if changing[column] == 0 {
				*sample = s.ofCount[live[column]]
			} else {
				count{float64(live[column]), float64(changing[column])}.encode(cells, sample[:])
			}
		}
	}
}
