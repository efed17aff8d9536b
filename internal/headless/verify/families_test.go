package verify

import (
	"context"
	"errors"
	"testing"

	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func onCPU(t *testing.T, rule string, generations int64) (life.Engine, Run) {
	reference, run := soupCase(t, rule, generations)
	config := life.Config{Rule: reference.Rule(), Universe: reference.Universe()}
	engine := assert.Must(machine.Processor("").NewEngine(config))(t)
	t.Cleanup(func() { assert.OK(t, engine.Close()) })
	run.Effort = leastEffort
	return engine, run
}

func TestPatchesAgreeWithARightEngineAtAnyRange(t *testing.T) {
	for rule, generations := range map[string]int64{
		"345/2/4:K300*,280": 40, "R5,C2,S33-57,B34-45": 9, "R3,C3,S1,3,5,B1,3,5,N+:P300,280": 17,
		"R3,C3,S1,3,5,B1,3,5,NX:T6,9000": 9, "R1,C2,S3-6,B1,3,NL:T301,281": 17, "R2,C2,S0-2,B0-1,3,N+:T300,0": 17,
		"R2,C2,S2,5-8,B0-1,3,N+:P300,280": 17, "R2,C3,S4-8,B4-6,NW1234113A31234113A31234113,021:T300,280": 17,
		"R500,C2,S399000-400400,B400400-402000:T1001,1002": 1,
	} {
		engine, run := onCPU(t, rule, generations)
		coverage, err := Check(t.Context(), engine, run)
		if err != nil || coverage.Patches == 0 || coverage.Share() <= 0 || coverage.Share() >= 1 {
			t.Errorf("%s: covered %v, with error %v", rule, coverage, err)
		}
	}
}

// ageing gives the corner cell the last state in generation 1.
type ageing struct{ life.Engine }

func (a ageing) Step(ctx context.Context, generations int64) error {
	if err := a.Engine.Step(ctx, generations); err != nil {
		return err
	}
	corner := a.Universe().Bounds()
	corner.Width, corner.Height = 1, 1
	cell := assert.OrPanic(life.NewBitmap(corner))
	cell.SetArea(corner, uint8(a.Rule().States()-1))
	return a.Write(ctx, cell)
}

func TestAWrongStateIsCaughtAndNamed(t *testing.T) {
	// Every cell is born or survives, so only the state is wrong.
	for _, rule := range []string{"012345678/12345678/5:T300,280", "R40,C5,S0-6560,B1-6560:T300,280"} {
		engine, run := onCPU(t, rule, 3)
		_, err := Check(t.Context(), ageing{engine}, run)
		const want = "mismatch at generation 1: cell (-150, -140) has state 4 and should have state 1"
		if got, ok := errors.AsType[*Mismatch](err); !ok || got.Error() != want {
			t.Errorf("%s: got %v", rule, err)
		}
	}
}

func TestTheSuiteChecksEveryCellOfEachFamily(t *testing.T) {
	families := map[life.Family]bool{}
	for _, c := range familyCases(1) {
		families[c.Config.Rule.Family()] = true
		engine := assert.Must(machine.Processor("").NewEngine(c.Config))(t)
		coverage, err := Check(t.Context(), engine, c.Run())
		left := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t).Population
		if err != nil || coverage.ReferenceShare() != 1 || left < 50 {
			t.Errorf("%s: covered %v, with %d cells left and error %v", c.Config.Rule, coverage, left, err)
		}
		assert.OK(t, engine.Close())
	}
	if len(families) != int(life.LargerThanLife) {
		t.Errorf("the cases have only %v", families)
	}
}
