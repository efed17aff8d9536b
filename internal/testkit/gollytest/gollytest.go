// Package gollytest lets tests ask Golly's bgolly for the right answer.
package gollytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// Evolve returns what Golly makes of a file's text at an absolute generation,
// with its position. It cannot run B0 rules.
func Evolve(t testing.TB, text string, generation int64) *pattern.Pattern {
	t.Helper()
	return run(t, "HashLife", "out.mc", text, generation)
}

// EvolveGenerations is Evolve for a Generations rule.
func EvolveGenerations(t testing.TB, text string, generation int64) *pattern.Pattern {
	t.Helper()
	return run(t, "Generations", "out.mc", text, generation)
}

// EvolveShape is Evolve for any rule. The result has lost its position.
func EvolveShape(t testing.TB, text string, generation int64) *pattern.Pattern {
	t.Helper()
	return run(t, "QuickLife", "out.rle", text, generation)
}

// installedRules is where Debian keeps Golly's rule files.
const installedRules = "/usr/share/golly/Rules/"

// EvolveBy is EvolveShape by one of Golly's algorithms. Golly gets the rule's file too, if it has one.
func EvolveBy(t testing.TB, algorithm string, rule life.Rule, text string, generation int64) *pattern.Pattern {
	t.Helper()
	folder, rules := t.TempDir(), installedRules
	if rule.Definition() != "" {
		rules = "./"
		assert.OK(t, os.WriteFile(filepath.Join(folder, rule.String()+".rule"), []byte(rule.Definition()), 0o600))
	}
	return runIn(t, folder, "out.rle", text, generation, "-a", algorithm, "-s", rules)
}

func run(t testing.TB, algorithm, output, text string, generation int64) *pattern.Pattern {
	t.Helper()
	return runIn(t, t.TempDir(), output, text, generation, "-a", algorithm)
}

func runIn(t testing.TB, folder, output, text string, generation int64, flags ...string) *pattern.Pattern {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, "in"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	last := strconv.FormatInt(generation, 10)
	command := exec.CommandContext(t.Context(), "bgolly", append(flags, "-q", "-q", "-m", last, "-o", output, "in")...)
	command.Dir = folder
	if printed, err := command.CombinedOutput(); err != nil {
		t.Fatalf("bgolly, from the package golly: %v\n%s\non:\n%.500s", err, printed, text)
	}
	p, err := pattern.Open(filepath.Join(folder, output))
	if err != nil {
		t.Fatal(err)
	}
	return p
}
