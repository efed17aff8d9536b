package lifetest

import (
	"fmt"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// stepLengths divide, equal and exceed the engines' pass lengths and the
// oscillators' periods.
var stepLengths = []int64{1, 2, 3, 4, 7, 8, 15, 16, 32, 33}

// movingShip is a spaceship and its velocity in cells every four generations.
type movingShip struct {
	cells  *life.Bitmap
	dx, dy int64
}

// movingShips go in all eight directions.
func movingShips() []movingShip {
	var all []movingShip
	sign := map[bool]int64{false: 1, true: -1}
	for _, back := range []bool{false, true} {
		all = append(all,
			movingShip{Glider.turned(orientation{mirrorX: back}), sign[back], 1},
			movingShip{Glider.turned(orientation{mirrorX: back, mirrorY: true}), sign[back], -1},
			movingShip{Spaceship.turned(orientation{mirrorX: back}), 2 * sign[back], 0},
			movingShip{Spaceship.turned(orientation{transpose: true, mirrorY: back}), 0, 2 * sign[back]})
	}
	return all
}

// aimed places the ship to reach (x, y) after the given generations.
func (s movingShip) aimed(x, y, generations int64) *life.Bitmap {
	return centred(s.cells, x-s.dx*generations/4, y-s.dy*generations/4)
}

// Seams runs Life where tiles meet: spaceships that cross, oscillators that
// straddle, and settled tiles that are disturbed.
func Seams(t *testing.T, newEngine Constructor) { SeamsBy(t, newEngine, stepLengths...) }

// SeamsBy is Seams with only some lengths of step, for an engine whose every pass is slow.
func SeamsBy(t *testing.T, newEngine Constructor, lengths ...int64) {
	for _, length := range lengths {
		t.Run(fmt.Sprintf("Crossing/by%d", length), func(t *testing.T) {
			crossSeams(newPair(t, newEngine, life.Config{}), length)
		})
		t.Run(fmt.Sprintf("Oscillators/by%d", length), func(t *testing.T) {
			straddleSeams(newPair(t, newEngine, life.Config{}), length)
		})
		t.Run(fmt.Sprintf("Waking/by%d", length), func(t *testing.T) {
			wakeTiles(newPair(t, newEngine, life.Config{}), length)
		})
		t.Run(fmt.Sprintf("Editing/by%d", length), func(t *testing.T) {
			editSettledTiles(newPair(t, newEngine, life.Config{}), length)
		})
	}
	for i, edges := range []life.Edges{life.Torus, life.Dead, life.KleinTwistX, life.CrossSurface, life.Sphere} {
		universe := life.Universe{Edges: edges, Width: sparse.TileSide + 3, Height: sparse.TileSide + 3}
		t.Run(fmt.Sprintf("Rim/edges%d", edges), func(t *testing.T) {
			wakeAcrossEdge(newPair(t, newEngine, life.Config{Universe: universe}), stepLengths[1+i])
		})
	}
}

// corner returns tile corners that are far enough apart not to keep each
// other awake, on both sides of the origin.
func corner(column, row int) (x, y int64) {
	return int64(column-4) * 4 * sparse.TileSide, int64(row-1) * 4 * sparse.TileSide
}

// run makes equal steps for at least the given generations, and checks.
func (p *pair) run(generations, length int64) {
	p.t.Helper()
	p.step(length, int((generations+length-1)/length))
	p.check()
}

func crossSeams(p *pair, length int64) {
	for i, ship := range movingShips() {
		for row, offset := range [][2]int64{{0, 0}, {100, 0}, {0, 100}} {
			x, y := corner(i, row)
			p.write(ship.aimed(x+offset[0], y+offset[1], 40))
		}
	}
	p.run(40, length)
	p.run(40, length)
}

func straddleSeams(p *pair, length int64) {
	for i, shape := range []Shape{Block, Blinker, Pulsar, Mold, FigureEight, Pentadecathlon} {
		x, y := corner(i, 0)
		p.write(centred(shape.At(0, 0), x, y))
		// This one only ever reaches over the seam in some of its phases.
		x, y = corner(i, 1)
		p.write(shape.At(x, y))
	}
	for range 2 {
		p.run(max(3*length, 16), length)
		p.run(1, 1)
	}
}

// wakeTiles sends a spaceship from every direction at a blinker and a block
// just inside a tile that has had time to fall asleep.
func wakeTiles(p *pair, length int64) {
	const arrival = 132
	for i, ship := range movingShips() {
		x, y := corner(i, 0)
		x, y = x+inside(ship.dx), y+inside(ship.dy)
		p.write(centred([]Shape{Block, Blinker, Blinker}[i%3].At(0, 0), x, y))
		p.write(ship.aimed(x, y, arrival))
	}
	p.run(arrival+12, length)
}

// inside is a place just past a seam, or mid-tile when moving along it.
func inside(velocity int64) int64 {
	switch {
	case velocity > 0:
		return 2
	case velocity < 0:
		return -3
	}
	return sparse.TileSide / 2
}

// editSettledTiles disturbs settled tiles by edits in them and next to them.
func editSettledTiles(p *pair, length int64) {
	for i := range 4 {
		x, y := corner(i, 0)
		p.write(Block.At(x, y))
		p.write(Blinker.At(x+20, y+1))
	}
	p.step(length, 4)
	for i, offset := range [][2]int64{{-1, -1}, {-1, 0}, {0, -1}, {2, 2}} {
		x, y := corner(i, 0)
		p.write(Shape("o").At(x+offset[0], y+offset[1]))
	}
	p.run(3*length, length)
	x, y := corner(0, 0)
	p.fill(life.Rect{X: x + 21, Y: y, Width: 1, Height: 3}, life.Soup{})
	p.run(2*length, length)
}

// wakeAcrossEdge sends spaceships off a bounded grid, at settled cells on the
// far side.
func wakeAcrossEdge(p *pair, length int64) {
	grid := p.want.Universe().Bounds()
	p.write(Block.At(grid.Right()-2, grid.Bottom()-2))
	p.write(Blinker.At(grid.Right()-3, 0))
	p.write(Block.At(0, grid.Bottom()-2))
	p.write(Glider.turned(orientation{mirrorX: true, mirrorY: true}).Translate(grid.X+8, grid.Y+8))
	p.write(Spaceship.turned(orientation{mirrorX: true}).Translate(grid.X+16, -2))
	p.write(Spaceship.turned(orientation{transpose: true, mirrorY: true}).Translate(-2, grid.Y+16))
	p.run(60, length)
}

// Growth runs rules that spread at one cell per generation, toward the corner of
// a tile from each of its four sides. It costs two more rules.
func Growth(t *testing.T, newEngine Constructor) {
	for _, text := range []string{"B2/S", "B1/S1"} {
		rule, _, err := life.ParseRule(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, length := range []int64{1, 16, 37} {
			t.Run(fmt.Sprintf("%s/by%d", text[:2], length), func(t *testing.T) {
				p := newPair(t, newEngine, life.Config{Rule: rule})
				for i, offset := range [][2]int64{{-17, -17}, {15, -33}, {-34, 16}, {32, 32}} {
					x, y := corner(i, 0)
					p.write(Block.At(x+offset[0], y+offset[1]))
				}
				p.run(36, length)
			})
		}
	}
}
