package cpuref

import (
	"testing"

	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// These were computed by Golly 5.1, from the 16x16 soup benchseed0.
func TestEachFamilyGivesGollysPopulations(t *testing.T) {
	for _, c := range []struct {
		rule                          string
		generations, population, ones int64
	}{
		{"/2/3", 50, 251, 130}, {"345/2/4", 50, 199, 70}, {"23/3/256", 50, 233, 14}, {"12/1/3V", 50, 3500, 3308},
		{"B2/S345/4", 50, 199, 70}, {"S345/B2/4", 50, 199, 70}, {"B2/S345/C4", 50, 199, 70}, {"g4b2s345", 50, 199, 70},
		{"LifeHistory", 50, 411, 50}, {"LifeSuper", 50, 411, 50},
		{"R5,C0,M1,S34..58,B34..45,NM", 20, 408, 408}, {"5,34,45,34,58", 20, 408, 408},
		{"R5,C2,S33-57,B34-45", 20, 408, 408},
		{"R3,C3,S3-6,B3-4,NM", 10, 1347, 849}, {"R3,C3,S3-6,B3-4,NN", 10, 790, 579},
		{"R3,C3,S3-6,B3-4,NC", 10, 1095, 681}, {"R3,C3,S3-6,B3-4,N2", 10, 958, 548},
		{"R3,C3,S3-6,B3-4,NB", 10, 1140, 816}, {"R3,C3,S3-6,B3-4,ND", 10, 1240, 877},
		{"R3,C3,S3-6,B3-4,N+", 10, 460, 409}, {"R3,C3,S3-6,B3-4,NX", 10, 789, 664},
		{"R3,C3,S3-6,B3-4,N*", 10, 1038, 729}, {"R3,C3,S3-6,B3-4,N#", 10, 895, 627},
		{"R3,C3,S3-6,B3-4,NH", 10, 1121, 745}, {"R3,C3,S3-6,B3-4,NA", 10, 895, 684},
		{"R3,C3,S3-6,B3-4,N3", 10, 619, 566}, {"R3,C3,S3-6,B3-4,NL", 10, 1821, 959},
		{"R3,C2,M0,S24..31,B24..28,NG", 10, 19, 19}, {"R1,C3,S4-8,B4-6,NW1234113A3,021", 10, 423, 251},
		{"R2,C2,S2-3,B3,N@C91893", 10, 163, 163},
	} {
		rule, _, err := life.ParseRule(c.rule)
		assert.OK(t, err)
		if again, _, err := life.ParseRule(rule.String()); err != nil || again != rule {
			t.Errorf("%s is written %s, which reads as %s, %v", c.rule, rule, again, err)
		}
		engine := assert.Must(New(life.Config{Rule: rule}))(t)
		cells := assert.Must(life.NewBitmap(life.Rect{Width: 16, Height: 16}))(t)
		soup := apgsoup.ID{Root: "benchseed"}.Soup()
		for y, word := range soup.Words[:16] {
			cells.Row(int64(y))[0] = uint64(word)
		}
		assert.OK(t, engine.Write(t.Context(), cells))
		assert.OK(t, engine.Step(t.Context(), c.generations))
		census := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t)
		var counts [life.MaxStates]int64
		assert.Must(engine.Read(t.Context(), census.Bounds))(t).CountStates(&counts)
		if census.Population != c.population || counts[1] != c.ones {
			t.Errorf("%s: %d cells, %d in state 1; want %d and %d",
				c.rule, census.Population, counts[1], c.population, c.ones)
		}
	}
}
