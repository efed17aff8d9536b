package density

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"math/bits"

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
func ToneAt(samples []byte) float32 {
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
// Where a sample is a tile or more, it needs only a tiled engine's census, and
// reads no cell.
func Sample(ctx context.Context, cells life.Reader, layout Layout, later Later, samples []byte) (err error) {
	width, _ := layout.Size()
	s := reduction{layout: layout, width: width, samples: samples, coarse: map[int]count{}}
	tree, isTree := quadtree.Of(cells)
	switch engine, tiled := ability.Find[tiles.Tiled](cells); {
	case isTree:
		err = s.addTree(ctx, tree, cmp.Or(later.Tree, tree))
	case !tiled || later.Copy != nil:
		err = s.addReader(ctx, cells, later.Copy)
	case layout.Level < tiles.SizeLog:
		err = s.addTiles(ctx, engine, later.OnOtherSide)
	default:
		err = s.addCensuses(ctx, engine, later.OnOtherSide)
	}
	for index, sum := range s.coarse {
		sum.encode(s.cellsPerSample(), s.samples[index*SampleBytes:])
	}
	return err
}

type reduction struct {
	layout  Layout
	width   int
	samples []byte
	// coarse holds the samples that gather several tiles.
	coarse map[int]count
	// compared remembers inChangingTiles.
	compared map[[2]quadtree.ID]float64
	// ofCount has the sample for each number of live cells, none of them changing.
	ofCount [][SampleBytes]byte
}

func (s *reduction) cellsPerSample() float64 { return math.Ldexp(1, 2*s.layout.Level) }

// addCensus counts a tile as wholly changing if any cell of it is.
func (s *reduction) addCensus(tile life.Census, changing bool) {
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
		s.addTile(region.X, region.Y, &now[0], &later[0])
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
	for _, square := range sparse.TilesOver(occupied, s.layout.Area) {
		now, err := reader.Read(ctx, square)
		then := now
		if err == nil && later != nil && later != reader {
			then, err = later.Read(ctx, square)
		}
		if err != nil {
			return err
		}
		if s.layout.Level < tiles.SizeLog {
			var cells [2]tiles.Cells
			region := tiles.Region{X: square.X, Y: square.Y, Box: tiles.Whole}
			tiles.Paste(cells[:1], region, now)
			tiles.Paste(cells[1:], region, then)
			s.addTile(square.X, square.Y, &cells[0], &cells[1])
		} else if census := now.Census(life.Universe{}); census.Population > 0 {
			s.addCensus(census, !now.Equal(then))
		}
	}
	return nil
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
