package cpusimd

import (
	"math/rand/v2"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// The arena's tests check the best kernel against the plane. This checks the others against that.
func TestBlockKernelsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	source := new(Field)
	for column := range 5 {
		for y := range 200 {
			source[column][y%BandRows][y/BandRows] = random.Uint32() & random.Uint32() & ColumnCells
		}
	}
	run := func(kernel BlockKernel) (target Field, blocks [11]Block) {
		for i := range blocks {
			blocks[i] = BlockAt(1+i%3, 1+5*i)
		}
		kernel(&target, source, blocks[:])
		return target, blocks
	}
	for _, name := range []string{"B3/S23", "B3678/S034678", "B1357/S1357", "B2-a/S12"} {
		rule, _, err := life.ParseRule(name)
		assert.OK(t, err)
		want, wantBlocks := run(NewBlockKernel(rule))
		got, gotBlocks := run((&blockStepper{kernel: byCircuit(rule)}).step)
		if got != want || gotBlocks != wantBlocks || want == (Field{}) {
			t.Errorf("%s: the kernels differ, with changes %x and %x", name, gotBlocks, wantBlocks)
		}
	}
}
