package sparse

import (
	"testing"

	"pgregory.net/rapid"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// blocksUpTo is a Meter that allows so many bytes of blocks, and any number of runs.
type blocksUpTo int64

func (most blocksUpTo) InProportion(bytes int64) bool { return bytes < int64(most) }
func (blocksUpTo) CheckMemory(int64) error            { return nil }

func (blocksUpTo) CheckTiles(int64) error { return nil }

func TestBlocksAndRunsHoldTheSameCells(t *testing.T) {
	stage := life.Rect{X: -5000, Y: -300, Width: 16000, Height: 600}
	rapid.Check(t, func(r *rapid.T) {
		blocks := NewBlocks(blocksUpTo(rapid.Int64Range(0, 20*blockBytes).Draw(r, "bytes")))
		want := assert.Must(life.NewBitmap(stage))(t)
		for range rapid.IntRange(0, 30).Draw(r, "runs") {
			x, y := rapid.Int64Range(-5000, 5000).Draw(r, "x"), rapid.Int64Range(-300, 299).Draw(r, "y")
			length := rapid.SampledFrom([]int64{1, 2, 64, 65, 300, longRun, 6000}).Draw(r, "length")
			word := rapid.Uint64().Draw(r, "word")
			assert.OK(t, blocks.AddRun(x, y, length))
			assert.OK(t, blocks.AddWord(x/BlockWidth*BlockWidth, y, word))
			want.SetWord(x/BlockWidth*BlockWidth, y, word, word)
			for i := range length {
				want.Set(x+i, y, true)
			}
		}
		got := assert.Must(life.NewBitmap(stage))(t)
		var tiles int64
		for _, piece := range blocks.Pieces() {
			for tile := range Split(piece) {
				cells := assert.Must(blocks.Read(t.Context(), tile))(t)
				if !cells.Bounds().Empty() {
					tiles++
				}
				got.Copy(cells)
			}
		}
		if survey := blocks.Survey(); !got.Equal(want) || survey != (Survey{want.Bounds(), tiles, tiles}) {
			r.Fatalf("the cells differ, or %+v is not %d tiles in %v", survey, tiles, want.Bounds())
		}
	})
}
