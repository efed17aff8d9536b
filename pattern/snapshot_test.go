package pattern_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"reflect"
	"strings"
	"testing"

	"gpulife/internal/cells/snapshot"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const fixture = "testdata/version1.lifesnap"

func fixtureBytes(t testing.TB) []byte {
	data, err := os.ReadFile(fixture)
	assert.OK(t, err)
	return data
}

func TestVersion1StaysReadable(t *testing.T) {
	p, err := pattern.Open(fixture)
	assert.OK(t, err)
	want := soupEngine(t, "B36/S23:T70+3,40", life.Universe{}.Bounds(), life.Soup{Seed: 7, Density: 0.3})
	want.SetGeneration(12345678901)
	info := pattern.Info{Name: "Soup", Author: "gpulife", Comments: []string{"Seed 7, density 0.3."}}
	header := pattern.HeaderOf(want, info)
	if got := census(t, placed(t, p)); got != census(t, want) || !reflect.DeepEqual(p.Header, header) {
		t.Errorf("got %+v and %+v", got, p.Header)
	}
	assert.OK(t, p.Close())
}

// loadError is the first error on the way from bytes to an engine.
func loadError(t *testing.T, data []byte) error {
	p, err := pattern.Read(strings.NewReader(string(data)), "test")
	if err != nil {
		return err
	}
	return p.Place(background, newEngine(t, "Life"))
}

func TestEveryTruncationAndFlippedBitIsNoticed(t *testing.T) {
	data := fixtureBytes(t)
	for size := 2; size < len(data); size++ {
		if err := loadError(t, data[:size]); !errors.Is(err, snapshot.ErrTruncated) {
			t.Fatalf("the first %d bytes: %v", size, err)
		}
	}
	for bit := range 8 * len(data) {
		data[bit/8] ^= 1 << (bit % 8)
		pastMagic := bit/8 >= len(snapshot.Magic)
		if err := loadError(t, data); err == nil || pastMagic && !errors.Is(err, snapshot.ErrDamaged) {
			t.Fatalf("bit %d flipped: %v", bit, err)
		}
		data[bit/8] ^= 1 << (bit % 8)
	}
	if err := loadError(t, append(data, 0)); !errors.Is(err, snapshot.ErrDamaged) {
		t.Errorf("an extra byte: %v", err)
	}
}

func TestNewerSnapshotAsksForAnUpgrade(t *testing.T) {
	data := binary.LittleEndian.AppendUint32([]byte(snapshot.Magic), 3)
	data = binary.LittleEndian.AppendUint32(data, crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
	if err := loadError(t, data); !errors.Is(err, snapshot.ErrNewer) || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("got %v", err)
	}
}

func TestLargeSnapshotFromAStream(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	soup := soupReader{life.Rect{X: -7, Y: 3, Width: 33_000, Height: 4200}, life.Soup{Density: 0.5}}
	data := written(t, pattern.Snapshot, soup, pattern.Header{})
	p := read(t, data)
	patch := life.Rect{X: 32_700, Y: 4000, Width: 400, Height: 300}
	got, err := p.Read(background, patch)
	assert.OK(t, err)
	want, err := soup.Read(background, patch)
	assert.OK(t, err)
	if !got.Equal(want) || p.Bounds() != soup.area {
		t.Errorf("the cells differ; bounds %v", p.Bounds())
	}
	assert.OK(t, p.Close())
	if err := loadError(t, []byte(data[:len(data)-1000])); !errors.Is(err, snapshot.ErrTruncated) {
		t.Errorf("cut short: %v", err)
	}
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
