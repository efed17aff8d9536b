//go:build cgo

package pattern_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/backend"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// TestCollection checks real files against the answers in their folder's
// expected.tsv, as loaded and 100 generations later on the GPU engine.
func TestCollection(t *testing.T) {
	folder, rows := collection(t, "GPULIFE_PATTERNS")
	// Some of its files name rules that the other collection has.
	useRuleFolders(t, filepath.Join(os.Getenv("GPULIFE_STATES"), "rules"))
	engines := openBackend(t, "gpu")
	for _, fields := range rows {
		t.Run(fields[0], func(t *testing.T) {
			p := assert.Must(pattern.Open(filepath.Join(folder, fields[0])))(t)
			if strings.HasPrefix(fields[1], "refuse:") {
				if p.Rule.Family() == life.TwoState || p.Bounds().Empty() {
					t.Errorf("got %v in %v, want cells under a rule of another family", p.Rule, p.Bounds())
				}
				return
			}
			// The answers count only the live cells of History.
			config := life.Config{Rule: p.Rule.Base(), Universe: p.Universe}
			checkEvolution(t, engines, config, p, fields[2:10], func(total life.Census, digest []byte) string {
				return fmt.Sprintf("%d %d %d %x", total.Population, total.Bounds.Width, total.Bounds.Height, digest)
			})
		})
	}
}

// TestCollectionOfStates does the same for rules with more states or range, on the
// CPU engine or those that GPULIFE_ENGINES lists.
func TestCollectionOfStates(t *testing.T) {
	folder, rows := collection(t, "GPULIFE_STATES")
	useRuleFolders(t, filepath.Join(folder, "rules"))
	for name := range strings.SplitSeq(cmp.Or(os.Getenv("GPULIFE_ENGINES"), "cpu"), ",") {
		engines := openBackend(t, name)
		for _, fields := range rows {
			t.Run(name+"/"+fields[0], func(t *testing.T) {
				p := assert.Must(pattern.Open(filepath.Join(folder, fields[0])))(t)
				if name == "hash" && (p.Universe != life.Universe{} || p.Rule.Family() == life.LargerThanLife) {
					t.Skip("HashLife runs neither grids nor Larger than Life")
				}
				config := life.Config{Rule: p.Rule, Universe: p.Universe}
				checkEvolution(t, engines, config, p, fields[2:6], func(total life.Census, digest []byte) string {
					return fmt.Sprintf("%d %x", total.Population, digest)
				})
			})
		}
	}
}

// collection returns the folder that a variable names, and the fields of its answers.
func collection(t *testing.T, variable string) (folder string, rows [][]string) {
	folder = os.Getenv(variable)
	if folder == "" {
		t.Skipf("%s does not name a folder of patterns", variable)
	}
	table := assert.Must(os.ReadFile(filepath.Join(folder, "expected.tsv")))(t)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		rows = append(rows, strings.Split(row, "\t"))
	}
	if len(rows) == 0 {
		t.Fatal("expected.tsv has no rows")
	}
	return folder, rows
}

func openBackend(t *testing.T, engine string) *backend.Backend {
	opened := assert.Must(backend.Open(backend.Options{Engine: engine}))(t)
	t.Cleanup(func() { assert.OK(t, opened.Close()) })
	return opened
}

// checkEvolution takes the answers as loaded, followed by those after 100 generations.
func checkEvolution(t *testing.T, engines *backend.Backend, config life.Config, p *pattern.Pattern,
	answers []string, summary func(total life.Census, digest []byte) string,
) {
	engine := assert.Must(engines.NewEngine(config))(t)
	defer func() { assert.OK(t, engine.Close()) }()
	check := func(when string, want []string) {
		total := census(t, engine)
		if got := summary(total, digest(t, engine, total.Bounds)); got != strings.Join(want, " ") {
			t.Fatalf("%s: %s, want %s", when, got, want)
		}
	}
	assert.OK(t, p.Place(background, engine))
	check("as loaded", answers[:len(answers)/2])
	assert.OK(t, engine.Step(background, 100))
	check("after 100 generations", answers[len(answers)/2:])
}

// digest ignores position.
func digest(t *testing.T, engine life.Engine, bounds life.Rect) []byte {
	var text []byte
	for _, r := range runsOf(t, engine) {
		text = fmt.Appendf(text, "%d %d %d", r.y-bounds.Y, r.x-bounds.X, r.length)
		if r.state > 1 {
			text = fmt.Appendf(text, " %d", r.state)
		}
		text = append(text, '\n')
	}
	sum := sha256.Sum256(text)
	return sum[:8]
}
