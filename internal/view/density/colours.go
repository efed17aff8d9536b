package density

import (
	"math"
	"math/bits"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/view/scene"
)

// Blend is the cells of a tile, or of a part of one, and the sums of their inks by weight.
// shaders/colours.comp makes the same.
type Blend struct{ Cells, Weight, Red, Green, Blue uint32 }

// BlendBytes is the size of a Blend.
const BlendBytes = 20

func (b *Blend) add(ink scene.Ink, cells int) {
	weight := uint32(cells) * uint32(ink.Weight)
	b.Cells += uint32(cells)
	b.Weight += weight
	b.Red += weight * uint32(ink.R)
	b.Green += weight * uint32(ink.G)
	b.Blue += weight * uint32(ink.B)
}

// wideBlend is a Blend of any number of cells.
type wideBlend struct{ cells, weight, red, green, blue float64 }

func (b Blend) wide() wideBlend {
	return wideBlend{float64(b.Cells), float64(b.Weight), float64(b.Red), float64(b.Green), float64(b.Blue)}
}

func (b wideBlend) plus(c wideBlend) wideBlend {
	return wideBlend{b.cells + c.cells, b.weight + c.weight, b.red + c.red, b.green + c.green, b.blue + c.blue}
}

func (b wideBlend) encode(cells float64, sample []byte) {
	if b.cells > 0 {
		tone := scene.ToneOf(b.cells / cells)
		scale := tone / b.weight
		sample[0], sample[1], sample[2] = byte(b.red*scale+0.5), byte(b.green*scale+0.5), byte(b.blue*scale+0.5)
		sample[3] = byte(math.MaxUint8*tone + 0.5)
	}
}

// NeedsBlends reports whether the samples are whole tiles, whose censuses do not tell their colours.
// A census does tell state 1 from state 2.
func (l Layout) NeedsBlends(planes int) bool {
	return l.Inks != nil && l.Level >= tiles.SizeLog && planes > 2
}

// SampleBlends is Sample, given the Blend of each region.
func SampleBlends(layout Layout, regions []tiles.Region, blends []Blend, samples []byte) {
	s := newReduction(layout, samples)
	for i, region := range regions {
		s.addBlend(region.X, region.Y, blends[i])
	}
	s.finish()
}

func (s *reduction) addBlend(x, y int64, tile Blend) {
	column, row := s.layout.Locate(x, y)
	s.coarseBlends[row*s.width+column] = s.coarseBlends[row*s.width+column].plus(tile.wide())
}

// addColouredTile takes a tile's planes, at any level.
func (s *reduction) addColouredTile(x, y int64, planes []tiles.Cells) {
	level, cells := min(s.layout.Level, tiles.SizeLog), s.cellsPerSample()
	side, perRow := 1<<level, tiles.Size>>level
	left, top := s.layout.Locate(x, y)
	for row := range perRow {
		var blends [tiles.Size]Blend
		for i := row * side * tiles.RowWords; i < (row+1)*side*tiles.RowWords; i++ {
			s.blendWord(blends[i%tiles.RowWords*64>>level:], planes, i)
		}
		if level == tiles.SizeLog {
			s.addBlend(x, y, blends[0])
			return
		}
		samples := s.samples[((top+row)*s.width+left)*SampleBytes:]
		for column := range perRow {
			if blend := &blends[column]; blend.Cells > 0 {
				blend.wide().encode(cells, samples[column*SampleBytes:])
			}
		}
	}
}

// blendWord adds the cells of one word to the blends of its samples, a state at a time.
func (s *reduction) blendWord(blends []Blend, planes []tiles.Cells, index int) {
	level := min(s.layout.Level, 6)
	field := uint64(1)<<(1<<level) - 1
	for rest := planes[0][index]; rest != 0; {
		first, same, state := bits.TrailingZeros64(rest), rest, uint8(1)
		for plane := 1; plane < len(planes); plane++ {
			bit := planes[plane][index] >> first & 1
			same &= planes[plane][index] ^ (bit - 1)
			state += uint8(bit << (plane - 1))
		}
		rest &^= same
		for same != 0 {
			column := bits.TrailingZeros64(same) >> level
			inSample := same & (field << (column << level))
			blends[column].add(s.layout.Inks.ByState[state], bits.OnesCount64(inSample))
			same &^= inSample
		}
	}
}

// blendOfNode visits each different square once.
func (s *reduction) blendOfNode(table *quadtree.Table, id quadtree.ID, side int64) wideBlend {
	total, known := s.nodeBlends[id]
	if known || id == 0 {
		return total
	}
	if side == quadtree.LeafSide {
		for _, quarter := range s.blendsOfLeaf(table, id) {
			total = total.plus(quarter.wide())
		}
	} else {
		for _, quarter := range table.Node(id).Array() {
			total = total.plus(s.blendOfNode(table, quarter, side/2))
		}
	}
	s.nodeBlends[id] = total
	return total
}

func (s *reduction) blendsOfLeaf(table *quadtree.Table, id quadtree.ID) (quarters [4]Blend) {
	const half = quadtree.LeafSide / 2
	for y, row := range table.States(id) {
		for x, state := range row {
			if state != 0 {
				quarters[y/half*2+x/half].add(s.layout.Inks.ByState[state], 1)
			}
		}
	}
	return quarters
}
