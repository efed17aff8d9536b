package objects

import (
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func TestCodeSpellsWhatRepeatsAndRefusesTheRest(t *testing.T) {
	for rle, want := range map[string]string{
		"bo$2bo$3o!": "xq4_153", "3o!": "xp2_7", "2o$obo$2bo$2b2o!": "xs7_178c", "2ob2o$2ob2o!": "xs8_rr",
		"2o$o!": "do not repeat", "o!": "do not repeat", "2o200b2o$2o200b2o200$2o$2o!": "too large",
	} {
		opened := assert.Must(pattern.Read(strings.NewReader(rle), "test"))(t)
		cells := assert.Must(sparse.Capture(t.Context(), opened, opened.Bounds(), 1<<20))(t)
		code, err := Code(t.Context(), cells, life.Rule{})
		if err == nil && code != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q and %v, want %q", rle, code, err, want)
		}
	}
}
