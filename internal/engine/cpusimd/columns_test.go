package cpusimd

import (
	"math/rand/v2"
	"testing"

	"gpulife/life"
)

// A rule and its opposite show each entry of a table both set and clear, and
// these cells have every neighbourhood at every place in a byte, in even and odd rows.
func TestColumnKernelsKnowEveryNeighbourhood(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	some := life.NewRule(func(n life.Neighbourhood) bool { return n != 0 && random.IntN(2) == 0 })
	opposite := life.NewRule(func(n life.Neighbourhood) bool { return n != 0 && !some.Lives(n) })
	for _, set := range instructionSets() {
		for _, rule := range []life.Rule{some, opposite} {
			kernel, seen := set.anyRule(rule), map[[3]int]bool{}
			for len(seen) < 512*8*2 {
				var columns [3][64 + 2]uint64
				for i := range 3 * len(columns[0]) {
					columns[i%3][i/3] = random.Uint64()
				}
				var next [64]uint64
				kernel(new(signals), next[:], columns[0][:], columns[1][:], columns[2][:])
				for cell := range 64 * len(next) {
					x, y := cell%64, cell/64
					var n life.Neighbourhood
					for i := range 9 {
						at := 63 + x + i%3
						n = n<<1 | life.Neighbourhood(columns[at/64][y+i/3]>>(at%64)&1)
					}
					if rule.Lives(n) != (next[y]>>x&1 != 0) {
						t.Fatalf("%s is wrong at %d, %d, on neighbourhood %09b", set.name, x, y, n)
					}
					seen[[3]int{int(n), x % 8, y % 2}] = true
				}
			}
		}
	}
}

func TestSquareKernelsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	plain := &squareStepper{kernels: []columnKernel{byCircuit(life.Rule{})}}
	for generations := 1; generations <= 8; generations++ {
		var q [4]Quarter
		for i := range 4 * len(q[0]) {
			q[i%4][i/4] = uint16(random.Uint32())
		}
		var got, want Quarter
		NewSquareKernel(life.Rule{}, 0)(&got, &q[0], &q[1], &q[2], &q[3], generations)
		plain.step(&want, &q[0], &q[1], &q[2], &q[3], generations)
		if got != want || want == (Quarter{}) {
			t.Errorf("after %d generations got %04x, want %04x", generations, got, want)
		}
	}
}
