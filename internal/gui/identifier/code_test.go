package identifier

import (
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/life"
	"gpulife/pattern"
)

func TestCodeSpellsWhatRepeatsAndRefusesTheRest(t *testing.T) {
	newEngine := func(config life.Config) (life.Engine, error) {
		return cpusimd.New(config, cpusimd.Options{Threads: 1})
	}
	for rle, want := range map[string]string{
		"bo$2bo$3o!": "xq4_153", "3o!": "xp2_7", "2o$obo$2bo$2b2o!": "xs7_178c", "2ob2o$2ob2o!": "xs8_rr",
		"2o$o!": "do not repeat", "o!": "do not repeat", "2o200b2o$2o200b2o200$2o$2o!": "too large",
	} {
		opened, err := pattern.Read(strings.NewReader(rle), "test")
		if err != nil {
			t.Fatal(err)
		}
		cells, err := sparse.Capture(t.Context(), opened, opened.Bounds(), 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		code, err := Code(t.Context(), cells, life.Rule{}, newEngine)
		if err == nil && code != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q and %v, want %q", rle, code, err, want)
		}
	}
}
