package cluster

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

var torus = life.Config{Universe: life.Universe{Edges: life.Torus, Width: 300, Height: 700}}

func TestKeepsTheEngineContract(t *testing.T) {
	for _, ranks := range []int{2, 3, 5} {
		t.Run(fmt.Sprint(ranks, "ranks"), func(t *testing.T) {
			lead, dividedCases := startJob(t, ranks, fastEngine), 0
			newEngine := func(config life.Config) (life.Engine, error) {
				if CheckConfig(config, ranks) != nil {
					return fastEngine(0, config)
				}
				dividedCases++
				return lead.NewEngine(config)
			}
			lifetest.Random(t, newEngine, lifetest.Options{Cases: 40, Rules: 3, Seed: uint64(ranks)})
			if dividedCases < 8 {
				t.Errorf("only %d of the cases could be divided", dividedCases)
			}
			if ranks == 3 {
				lifetest.Contract(t, newEngine)
			}
		})
	}
}

// A front that moves at one cell per generation uses up the last row of a halo.
func TestHalosAreDeepEnough(t *testing.T) {
	for _, text := range []string{
		"B2/S:T70,777", "B2/S:P70,777", "B1357/S1357:T65,11", "B1357/S1357:P65,5", "B1357/S1357:T33,187",
		"B01/S2:P40,333", "B1357/S1357:T65600,13",
		"/2/3:T70,333", "345/2/4:P70,41", "LifeHistory:T70,41", "LifeSuper:T70,41",
		"R5,C3,S1,3,B1,3,5,N+:T70,333", "R3,C2,S1,3,B1,3,NX:P70,17", "R2,C2,S0-2,B0-1,3,N+:T40,333",
		"R140,C2,S60-200,B100-112,N+:P20,701", "R1,C2,S3-6,B1,3,NL:T41,133", "R1,C2,S3-6,B1,3,NL:T41,134",
		"R1,C2,S3-6,B1,3,NL:P42,132",
	} {
		rule, universe, err := life.ParseRule(text)
		must(t, err)
		for _, ranks := range []int{2, 3, 5} {
			t.Run(fmt.Sprint(text, " on ", ranks), func(t *testing.T) {
				config := life.Config{Rule: rule, Universe: universe}
				got, want := divided(t, ranks, fastEngine, config), undivided(t, config)
				must(t, evolveSoup(t.Context(), got, 0), evolveSoup(t.Context(), want, 0))
				for _, stride := range []int64{1, got.haloLife - 1, 1, got.haloLife, 2*got.haloLife + 1} {
					must(t, got.Step(t.Context(), stride), want.Step(t.Context(), stride))
					same(t, got, want)
				}
				gotStates, gotErr := frozen.CountStates(t.Context(), got)
				wantStates, wantErr := frozen.CountStates(t.Context(), want)
				must(t, gotErr, wantErr)
				if gotStates != wantStates || wantStates == [life.MaxStates]int64{} {
					t.Errorf("the states are %v, want %v", gotStates[:7], wantStates[:7])
				}
			})
		}
	}
}

func TestARuleFileTravelsToTheRanksAndTheirSnapshot(t *testing.T) {
	rule, err := life.ParseRuleFile("@RULE Falling\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n" +
		"var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\na,1,b,c,d,2\na,2,b,c,d,1\na,0,b,c,d,0\n")
	must(t, err)
	config := life.Config{Rule: rule, Universe: life.Universe{Edges: life.Torus, Width: 70, Height: 50}}
	got, want := divided(t, 3, fastEngine, config), undivided(t, config)
	must(t, evolveSoup(t.Context(), got, 41), evolveSoup(t.Context(), want, 41))
	same(t, got, want)

	path := filepath.Join(t.TempDir(), "falling.lifesnap")
	must(t, got.Save(t.Context(), path, pattern.Info{}))
	saved, err := pattern.Open(path)
	must(t, err)
	resumed := divided(t, 2, fastEngine, life.Config{Rule: saved.Rule, Universe: saved.Universe})
	must(t, resumed.Place(t.Context(), saved, SnapshotAt(path)), saved.Close())
	must(t, resumed.Step(t.Context(), 2), want.Step(t.Context(), 2))
	same(t, resumed, want)
}

func TestAStripThinnerThanTheRangeIsRefused(t *testing.T) {
	rule, universe, err := life.ParseRule("R5,C2,S33-57,B34-45:T64,14")
	must(t, err)
	wantError(t, CheckConfig(life.Config{Rule: rule, Universe: universe}, 3), "R5,C2,S33-57,B34-45 has range 5")
}

func TestSingleStepsShareOneExchange(t *testing.T) {
	var writes atomic.Int64
	engine := divided(t, 2, hooking(func(_ int, method string) error {
		if method == "Write" {
			writes.Add(1)
		}
		return nil
	}), torus)
	for range 2 * usualHalo {
		must(t, engine.Step(t.Context(), 1))
	}
	if got := writes.Load(); got != 8 {
		t.Errorf("%d halos were written, want 2 on each of 2 ranks, twice", got)
	}
}

func failing(failingRank int, method string) constructor {
	return hooking(func(rank int, called string) error {
		if rank == failingRank && called == method {
			return errors.New("the device is lost")
		}
		return nil
	})
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}

func TestOneRanksFailureReachesTheLeader(t *testing.T) {
	for failingRank := range 4 {
		phrase := fmt.Sprintf("rank %d on here: the device is lost", failingRank)
		_, err := startJob(t, 4, failing(failingRank, "New")).NewEngine(torus)
		wantError(t, err, phrase)
		for _, method := range []string{"Read", "Write", "Step"} {
			engine := divided(t, 4, failing(failingRank, method), torus)
			wantError(t, evolveSoup(t.Context(), engine, 500), phrase)
			_, err := engine.Census(t.Context(), torus.Universe.Bounds())
			wantError(t, err, phrase)
		}
		_, err = divided(t, 4, failing(failingRank, "Read"), torus).Read(t.Context(), torus.Universe.Bounds())
		wantError(t, err, phrase)
	}
}

// A MemoryError promises a whole generation, which the strips no longer are.
func TestLackOfMemoryIsFinal(t *testing.T) {
	config := torus
	config.MaxMemory = 1 << 10
	err := evolveSoup(t.Context(), divided(t, 3, fastEngine, config), 1)
	wantError(t, err, "3 ranks failed; the first was rank 0 on here: its strip needs more than its 1.0 KiB")
	if _, ok := errors.AsType[*life.MemoryError](err); ok {
		t.Error("it is a MemoryError")
	}
}

func TestUniversesThatCannotBeDivided(t *testing.T) {
	lead := startJob(t, 3, fastEngine)
	for suffix, phrase := range map[string]string{
		"": "unbounded", ":T0,64": "unbounded", ":P64,0": "unbounded", ":T64+1,64": "shifted", ":T64,64+1": "shifted",
		":K64*,64": "twisted", ":C64,64": "twisted", ":S64": "twisted",
		":T64,2": "fewer ranks", ":P100000000,9": "narrower",
	} {
		_, universe, err := life.ParseRule("B3/S23" + suffix)
		must(t, err)
		_, err = lead.NewEngine(life.Config{Universe: universe})
		wantError(t, err, phrase)
	}
}

func TestRanksShareTheirHost(t *testing.T) {
	locations := []Location{{"a", "0-3"}, {"b", "0-3"}, {"a", "4-7"}, {"a", "0-3"}}
	for rank, want := range []Share{{0, 3, 2}, {0, 1, 1}, {1, 3, 1}, {2, 3, 2}} {
		if got := shareOf(locations, rank); got != want {
			t.Errorf("rank %d: got %+v, want %+v", rank, got, want)
		}
	}
}
