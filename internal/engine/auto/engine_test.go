package auto

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

// newAuto has a second CPU engine for its GPU.
func newAuto(config life.Config) (*Engine, error) {
	newTiles := func() (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) }
	engine, err := New(Options{
		Config: config, NewCPU: newTiles,
		OpenShader: func() *Shader { return &Shader{New: newTiles} },
		NewHash:    func() (*hashlife.Engine, error) { return hashlife.New(config, nil) },
	})
	if err == nil {
		engine.cost().cores = 1
	}
	return engine, err
}

// switching changes engines at random moments, and has the engine review them at once.
type switching struct {
	*Engine
	random *rand.Rand
}

func (s switching) Step(ctx context.Context, generations int64) error {
	var err error
	switch s.random.IntN(6) {
	case 0, 1:
		err = s.Choose(context.WithoutCancel(ctx), Choice(s.random.IntN(3)))
	case 2:
		s.choice = Either
		err = s.moveTo(context.WithoutCancel(ctx), Place(s.random.IntN(3)))
	case 3:
		s.account = account{spent: 60, visit: visit{hashTime: 60}}
	}
	if err != nil {
		return err
	}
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

func TestARegularPatternMovesToHashLifeAndASoupToTheShader(t *testing.T) {
	engine := assert.Must(newAuto(life.Config{}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.GosperGun.At(0, 0)))
	assert.OK(t, engine.Step(t.Context(), 30e9))
	census := assert.Must(frozen.Outline(t.Context(), engine))(t)
	if census.Population != 36+5e9 || engine.Generation() != 30e9 || engine.MostUsed() != OnHash || engine.opened {
		t.Errorf("got %+v at generation %d; the GPU was opened: %v", census, engine.Generation(), engine.opened)
	}
	assert.OK(t, engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{}))
	assert.OK(t, engine.Fill(t.Context(), life.Rect{Width: 99, Height: 99}, life.Soup{Density: 0.5}))
	assert.OK(t, engine.Step(t.Context(), 5000))
	if engine.Place() != OnShader {
		t.Errorf("a new soup is in place %d", engine.Place())
	}
}

func TestASmallPatternOpensNoGPU(t *testing.T) {
	for _, rule := range lifetest.Rules("Life", "LifeHistory") {
		engine := assert.Must(newAuto(life.Config{Rule: rule}))(t)
		assert.OK(t, engine.Write(t.Context(), lifetest.Acorn.At(0, 0)))
		assert.OK(t, engine.Step(t.Context(), 1000))
		census := assert.Must(frozen.Outline(t.Context(), engine))(t)
		if engine.opened || engine.MostUsed() != OnCPU || census.Alive(rule) != 457 {
			t.Errorf("under %v: %+v in place %d; opened: %v", rule, census, engine.MostUsed(), engine.opened)
		}
	}
}

// chaos is a soup that the engine does not know for one.
func chaos(t *testing.T, side int64) *Engine {
	engine := assert.Must(newAuto(life.Config{}))(t)
	cells := assert.Must(life.NewBitmap(life.Rect{Width: side, Height: side}))(t)
	life.Soup{Seed: 1, Density: 0.5}.Fill(cells)
	assert.OK(t, engine.Write(t.Context(), cells))
	return engine
}

func TestABusyPatternMovesOnlyToARealGPU(t *testing.T) {
	for software, want := range map[bool]Place{false: OnShader, true: OnCPU} {
		engine := chaos(t, 2048)
		engine.options.NewHash = nil
		engine.openShader().Software = software
		assert.OK(t, engine.reviewTiles(t.Context(), 1e6, true))
		if engine.Place() != want {
			t.Errorf("with a software driver %v, the place is %d", software, engine.Place())
		}
	}
}

func TestChaosLeavesHashLifeWhateverTheClockDoes(t *testing.T) {
	var made [][3]float64
	for _, slice := range []time.Duration{time.Hour, time.Millisecond} {
		engine := chaos(t, 1024)
		assert.OK(t, engine.moveTo(t.Context(), OnHash))
		for engine.Generation() < 1000 {
			assert.OK(t, stepping.Within(t.Context(), slice, engine.Step, 1000-engine.Generation()))
		}
		made = append(made, engine.made)
	}
	if made[0] != made[1] || made[0][OnCPU] < 900 {
		t.Errorf("the generations in each place were %v", made)
	}
}

func TestALargeRegularTreeIsNeverExpanded(t *testing.T) {
	for level, place := range map[int]Place{10: OnCPU, 30: OnHash} {
		text := "[M2]\n$.**$.**$\n"
		for l := 4; l <= level; l++ {
			text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", l, l-3)
		}
		engine := assert.Must(newAuto(life.Config{}))(t)
		assert.OK(t, assert.Must(pattern.Read(strings.NewReader(text), "blocks"))(t).Place(t.Context(), engine))
		census := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t)
		if engine.Place() != place || census.Population != 4<<(2*(level-3)) {
			t.Errorf("level %d: the place is %d, with %+v", level, engine.Place(), census)
		}
	}
}

func TestOnlyMakingRoomMovesToHashLife(t *testing.T) {
	const tooMany = 10_000
	engine := assert.Must(newAuto(life.Config{MaxMemory: 8 << 20}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.GosperGun.At(0, 0)))
	if err := engine.CheckRoom(tooMany); err == nil || engine.Place() != OnCPU {
		t.Fatalf("the check gave %v, in place %d", err, engine.Place())
	}
	if err := engine.MakeRoom(lifetest.EndAfter(t.Context(), 0), tooMany); err == nil || engine.Place() != OnCPU {
		t.Fatalf("a cancelled move gave %v, in place %d", err, engine.Place())
	}
	if err := engine.MakeRoom(t.Context(), tooMany); err != nil || engine.Place() != OnHash {
		t.Fatalf("making room gave %v, in place %d", err, engine.Place())
	}
}
