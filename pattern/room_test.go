package pattern

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// tiling is a square with a side of 2^level, filled with copies of a macrocell leaf.
func tiling(t *testing.T, leaf string, level int) *Pattern {
	text := "[M2]\n" + leaf + "\n"
	for at := 4; at <= level; at++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", at, at-3)
	}
	return assert.Must(Read(strings.NewReader(text), "tiling"))(t)
}

// treesAndCopies pairs some trees with the same cells in tiles.
func treesAndCopies(t *testing.T) map[*Pattern]life.Reader {
	soup := assert.Must(life.NewBitmap(life.Rect{X: -301, Y: -7, Width: 600, Height: 90}))(t)
	life.Soup{Seed: 1, Density: 0.9}.Fill(soup)
	text := "x = 0, y = 0\n"
	for y := soup.Area().Y; y < soup.Area().Bottom(); y++ {
		end := soup.Area().X
		for x, length := range soup.Runs(y) {
			text += strings.Repeat("b", int(x-end)) + fmt.Sprintf("%do", length)
			end = x + length
		}
		text += "$\n"
	}
	var file bytes.Buffer
	dense := assert.Must(Read(strings.NewReader(text+"!"), "soup"))(t)
	assert.OK(t, Write(t.Context(), &file, Macrocell, dense, Header{}))
	pairs := map[*Pattern]life.Reader{}
	for _, tree := range []*Pattern{
		assert.Must(Read(&file, "soup"))(t), tiling(t, "$.**$.**$", 9), tiling(t, "********$$*..*..**$", 9),
	} {
		pairs[tree] = assert.Must(sparse.Capture(t.Context(), tree, tree.Bounds(), 1<<30))(t)
	}
	return pairs
}

func TestATreeGivesTheSameFileAsTiles(t *testing.T) {
	for tree, tiles := range treesAndCopies(t) {
		for _, format := range []Format{RLE, Plaintext, Life106, PBM, NPY} {
			var got, want bytes.Buffer
			assert.OK(t, Write(t.Context(), &got, format, tree, Header{}))
			assert.OK(t, Write(t.Context(), &want, format, tiles, Header{}))
			if !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Errorf("format %d of %v: %d bytes differ from %d", format, tree.Bounds(), got.Len(), want.Len())
			}
		}
	}
}

func TestOnlyWhatCannotFitIsRefused(t *testing.T) {
	for tree, tiles := range treesAndCopies(t) {
		for instead, cells := range map[string]life.Reader{"use .mc": tree, "use .lifesnap": tiles} {
			for _, format := range []Format{RLE, Plaintext, Life106, PBM, NPY} {
				file := &countingWriter{out: io.Discard}
				assert.OK(t, Write(t.Context(), file, format, cells, Header{}))
				size := file.bytes
				assert.OK(t, writeWithin(t.Context(), io.Discard, disk{free: float64(size)}, format, cells, Header{}))
				err := writeWithin(t.Context(), file, disk{free: float64(size) / 20}, format, cells, Header{})
				_, refused := errors.AsType[TooLargeError](err)
				if !refused || file.bytes != size || !strings.Contains(err.Error(), instead) {
					t.Errorf("format %d of %v: %v, after %d bytes", format, tree.Bounds(), err, file.bytes-size)
				}
			}
		}
	}
}

func TestSaveAsksTheDisk(t *testing.T) {
	grid := life.Universe{Edges: life.Torus, Width: 1 << 40, Height: 1 << 40}
	for _, name := range []string{"a.npy", "a.pbm", "a.npy.gz"} {
		folder := t.TempDir()
		path := filepath.Join(folder, name)
		saveErr := Save(t.Context(), path, &sparse.Cells{}, Header{Universe: grid})
		for _, err := range []error{CheckRoom(path, grid), saveErr} {
			if !strings.Contains(fmt.Sprint(err), "free; use .lifesnap") {
				t.Errorf("%s: %v", name, err)
			}
		}
		if left := assert.Must(os.ReadDir(folder))(t); len(left) > 0 {
			t.Errorf("%v was left", left)
		}
	}
	assert.OK(t, CheckRoom(filepath.Join(t.TempDir(), "a.rle"), grid))
}

func TestLongRunsAreWrittenWithoutVisitingTheirCells(t *testing.T) {
	// This is 2^37 cells, and the most tiles that can be opened again.
	var file bytes.Buffer
	assert.OK(t, Write(t.Context(), &file, RLE, tiling(t, "********$", 20), Header{}))
	if got := strings.Count(file.String(), "1048576o"); got != 1<<17 {
		t.Errorf("got %d rows", got)
	}
}

// cancelling ends a context at the first write.
type cancelling context.CancelFunc

func (cancel cancelling) Write(data []byte) (int, error) {
	cancel()
	return len(data), nil
}

func TestAWriteStopsInsideOneLongRun(t *testing.T) {
	line := assert.Must(Read(strings.NewReader("x = 0, y = 0\n2000000o!"), "line"))(t)
	for _, format := range []Format{Plaintext, Life106} {
		ctx, cancel := context.WithCancel(t.Context())
		file := &countingWriter{out: cancelling(cancel)}
		if err := Write(ctx, file, format, line, Header{}); !errors.Is(err, context.Canceled) || file.bytes > 200_000 {
			t.Errorf("format %d: %v after %d bytes", format, err, file.bytes)
		}
	}
}
