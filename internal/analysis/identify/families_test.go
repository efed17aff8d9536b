package identify

import (
	"fmt"
	"strings"
	"testing"

	"gpulife/internal/analysis/objects"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

// inStates takes rows of digits, one for each cell.
func inStates(t *testing.T, ruleText, rows string) life.Engine {
	engine := assert.Must(newCPU(life.Config{Rule: lifetest.Rules(ruleText)[0]}))(t)
	cells := assert.Must(life.NewBitmap(life.Rect{Width: 16, Height: 16}))(t)
	for y, row := range strings.Fields(rows) {
		for x, digit := range row {
			cells.SetState(int64(x), int64(y), uint8(digit-'0'))
		}
	}
	assert.OK(t, engine.Write(t.Context(), cells))
	return engine
}

func TestEachFamilyGivesWhatCanBeProved(t *testing.T) {
	for _, known := range []struct{ rule, rows, want string }{
		{"LifeHistory", "212 423 151", "spaceship xq4_153 period 4 by &[1 1] from 0, population 5"},
		{"LifeSuper", "888 797", "oscillator xp2_7 period 2 by &[0 0] from 0, population 3"},
		{"/2/3", "21 21", "spaceship  period 1 by &[1 0] from 0, population 4"},
		{"/2/3", "21 21 0 0 0 0 1", "settles  period 1 by &[1 0] from 2, population 4"},
		{"23/3/9", "1", "dies  period 0 by <nil> from 8, population 0"},
		{"WireWorld", "0213 30003 0333", "oscillator  period 8 by &[0 0] from 0, population 8"},
		{"R2,C2,S3,B9", "11 11", "still life  period 1 by &[0 0] from 0, population 4"},
		{"/1/3", "1", "unknown  period 0 by <nil> from 0"},
	} {
		engine := assert.Must(WithoutMarks(t.Context(), inStates(t, known.rule, known.rows), newCPU))(t)
		r := assert.Must(Identify(t.Context(), engine, Options{Limit: 200}))(t)
		got := fmt.Sprintf("%s %s period %d by %v from %d, population %d",
			r.Kind, r.Apgcode, r.Period, r.Displacement, r.Lifespan, r.Population)
		if !strings.HasPrefix(got, known.want) {
			t.Errorf("%s %q gives %s, want %s", known.rule, known.rows, got, known.want)
		}
		assert.OK(t, engine.Close())
	}
}

func TestWhatWouldRunOnlyTheBaseRuleIsRefused(t *testing.T) {
	_, err := WithoutMarks(t.Context(), inStates(t, "LifeHistory", "1116"), newCPU)
	if err == nil || !strings.Contains(err.Error(), "state 6") {
		t.Errorf("a blinker beside state 6 gives %v", err)
	}
	for _, rule := range lifetest.Rules("23/3/3", "LifeHistory", "LifeSuper", "WireWorld", "R2,C2,S3,B9") {
		_, classifierErr := objects.NewClassifier(rule, 4)
		for _, err := range []error{classifierErr, objects.CheckSearchRule(rule)} {
			if err == nil || !strings.Contains(err.Error(), rule.String()) {
				t.Errorf("%s gives %v", rule, err)
			}
		}
	}
}
