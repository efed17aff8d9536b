package auto

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

func newAuto(config life.Config) (*Engine, error) {
	return New(Options{
		NewTiles: func() (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) },
		NewHash:  func() (*hashlife.Engine, error) { return hashlife.New(config, nil) },
		TileTime: time.Microsecond,
	})
}

// switching changes engines at random moments, and has the engine compare them at once.
type switching struct {
	*Engine
	random *rand.Rand
}

func (s switching) Step(ctx context.Context, generations int64) error {
	if s.random.IntN(2) == 0 {
		if err := s.Choose(context.WithoutCancel(ctx), Choice(s.random.IntN(3))); err != nil {
			return err
		}
	}
	s.meter.spent, s.meter.total = s.meter.wait, time.Minute
	return s.Engine.Step(ctx, generations)
}

func TestSwitchingAtRandomMomentsChangesNoCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	newEngine := func(config life.Config) (life.Engine, error) {
		engine, err := newAuto(config)
		return switching{engine, random}, err
	}
	lifetest.RunOnPlane(t, newEngine, lifetest.Options{Cases: 12, Rules: 6, Seed: 2})
	rules := lifetest.Rules("345/2/4", "LifeHistory", "LifeSuper")
	lifetest.FamiliesOnPlane(t, newEngine, rules, lifetest.Options{Cases: 1, Seed: 2})
}

// No engine of tiles could finish this, so it does not depend on the clock.
func TestARegularPatternMovesToHashLifeAndASoupBack(t *testing.T) {
	engine := assert.Must(newAuto(life.Config{}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.GosperGun.At(0, 0)))
	assert.OK(t, engine.Step(t.Context(), 30e9))
	census := assert.Must(frozen.Outline(t.Context(), engine))(t)
	if census.Population != 36+5e9 || engine.Generation() != 30e9 || !engine.MostlyOnHash() {
		t.Errorf("got %+v at generation %d", census, engine.Generation())
	}
	assert.OK(t, engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{}))
	assert.OK(t, engine.Fill(t.Context(), life.Rect{Width: 99, Height: 99}, life.Soup{Density: 0.5}))
	if engine.OnHash() {
		t.Error("a new soup is on HashLife")
	}
}

func TestHashLifeIsLeftWhenItMakesLittleProgress(t *testing.T) {
	for made, leaves := range map[int64]bool{100: true, 1e9: false} {
		engine := assert.Must(newAuto(life.Config{}))(t)
		assert.OK(t, engine.Write(t.Context(), lifetest.Acorn.At(0, 0)))
		assert.OK(t, engine.moveToHash(t.Context()))
		engine.meter.add(time.Minute, made)
		assert.OK(t, engine.considerTiles(t.Context()))
		if engine.OnHash() == leaves {
			t.Errorf("after %d generations in a minute, OnHash is %v", made, engine.OnHash())
		}
	}
}

func TestATrialThatPassesTheGoalIsNotKept(t *testing.T) {
	engine := assert.Must(newAuto(life.Config{}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(0, 0)))
	engine.trial = &trial{hash: assert.Must(engine.copyToHash(t.Context()))(t), leap: 4000, left: time.Hour}
	assert.OK(t, engine.Step(t.Context(), 40))
	if bounds := engine.hash.Tree().Bounds(); bounds.X != 10 || engine.Generation() != 40 {
		t.Errorf("at generation %d the glider is at %v", engine.Generation(), bounds)
	}
}

func TestALargeRegularTreeIsNeverExpanded(t *testing.T) {
	for level, onHash := range map[int]bool{10: false, 30: true} {
		text := "[M2]\n$.**$.**$\n"
		for l := 4; l <= level; l++ {
			text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", l, l-3)
		}
		engine := assert.Must(newAuto(life.Config{}))(t)
		assert.OK(t, assert.Must(pattern.Read(strings.NewReader(text), "blocks"))(t).Place(t.Context(), engine))
		census := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t)
		if engine.OnHash() != onHash || census.Population != 4<<(2*(level-3)) {
			t.Errorf("level %d: OnHash is %v, with %+v", level, engine.OnHash(), census)
		}
	}
}

func TestOnlyMakingRoomMovesToHashLife(t *testing.T) {
	const tooMany = 10_000
	engine := assert.Must(newAuto(life.Config{MaxMemory: 8 << 20}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.GosperGun.At(0, 0)))
	if err := engine.CheckRoom(tooMany); err == nil || engine.OnHash() {
		t.Fatalf("the check gave %v, and moved: %v", err, engine.OnHash())
	}
	if err := engine.MakeRoom(lifetest.EndAfter(t.Context(), 0), tooMany); err == nil || engine.OnHash() {
		t.Fatalf("a cancelled move gave %v, and moved: %v", err, engine.OnHash())
	}
	if err := engine.MakeRoom(t.Context(), tooMany); err != nil || !engine.OnHash() {
		t.Fatalf("making room gave %v, and moved: %v", err, engine.OnHash())
	}
}

func TestASmallTreeStartsOnHashLifeOnlyWithMoreStates(t *testing.T) {
	tree, _ := quadtree.NewTable().Empty().Write(lifetest.GosperGun.At(0, 0), 1<<20)
	for _, rule := range lifetest.Rules("Life", "LifeHistory") {
		engine := assert.Must(newAuto(life.Config{Rule: rule}))(t)
		assert.OK(t, engine.LoadTree(t.Context(), tree))
		if engine.OnHash() != (rule.States() > 2) {
			t.Errorf("under %v, on HashLife: %v", rule, engine.OnHash())
		}
	}
}
