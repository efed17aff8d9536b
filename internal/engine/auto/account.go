package auto

import (
	"cmp"
	"context"
	"math"

	"gpulife/internal/engine/tiles"
)

// HashLife gets faster as it learns, so it is given a stake: the time that it may lose against
// tiles. It keeps the cells until that is gone. The next stake must be larger than all that was lost.
const (
	// A stake is what most patterns take to learn, plus a share of the time that tiles would take for the whole run.
	learning, stakeShare = 0.15, 1.0 / 16
	// It is at most half of that time, and at most firstStake plus a share of the time so far.
	firstStake, laterShare = 1.0, 1.0 / 4
	// leastStake is larger for a soup, which takes long to become regular.
	leastStake, leastSoupStake = 0.03, 0.45
	// soupGenerations leave little of a soup but ash. Until then, the rest of its run does not count.
	soupGenerations = 1 << 13
	// leastLeap is the shortest step on which HashLife could gain.
	leastLeap = 64
	// shaderStride is the least time between reviews on the shader, as it is fastest in long steps.
	shaderStride = 0.25
)

// account is the work since the cells were loaded.
type account struct {
	soup        bool
	generations int64
	// spent is the time on all engines, and lost the part that HashLife has lost.
	spent, lost float64
	// firstAwake is the first count of tiles that were stepped in a generation.
	firstAwake float64
	visit
}

// visit is the part of an account that starts again with each move.
type visit struct {
	// arrived is the account's generations at the move.
	arrived int64

	// On tiles, these are the generations and the count of work at the last review.
	reviewed, stepped int64
	nextReview        int64

	// On HashLife, awake is what tiles would step in each generation, and awakeShare that for each live tile.
	awake, awakeShare float64
	// hashTime has made hashGenerations since HashLife was last ahead.
	hashTime, hashGenerations float64
}

// tileWork is zero unless tiles hold the cells.
func (e *Engine) tileWork() (stepped, held int64) {
	if counted, ok := e.Engine.(*tiles.Engine); ok {
		return counted.Work()
	}
	return 0, 0
}

// horizon is how many generations a move could serve. Short steps are likely to go on for as long again.
func (a *account) horizon(left int64) float64 { return float64(max(left, a.generations)) }

// stake expects the tiles that are awake to grow as they have so far.
func (e *Engine) stake(awake float64, left int64) float64 {
	a := &e.account
	if a.firstAwake > 0 && awake > a.firstAwake {
		awake += (awake - a.firstAwake) / float64(a.generations+leastLeap) * float64(left) / 2
	}
	whole := a.spent
	if !a.soup || a.generations >= soupGenerations {
		_, each := e.bestTiles(awake, a.horizon(left))
		whole += each * float64(left)
	}
	return min(learning+whole*stakeShare, whole/2, firstStake+a.spent*laterShare) - a.lost
}

// reviewTiles counts the work since the last review, and moves if another engine could repay that.
func (e *Engine) reviewTiles(ctx context.Context, left int64, mayLeap bool) error {
	a := &e.account
	stepped, held := e.tileWork()
	awake := float64(held)
	if a.nextReview > 0 {
		made := float64(a.generations - a.reviewed)
		awake = float64(stepped-a.stepped) / made
		a.firstAwake = cmp.Or(a.firstAwake, awake)
		a.spent += made * e.generationCost(e.place, awake)
	}
	best, each := e.bestTiles(awake, a.horizon(left))
	stride := max(powerOfTwoWithin(a.generations|1)/2, leastLeap)
	if e.place == OnShader {
		stride = max(stride, powerOfTwoWithin(int64(shaderStride/each)|1))
	}
	a.reviewed, a.stepped = a.generations, stepped
	a.nextReview = a.generations + min(stride-a.generations%stride, math.MaxInt64-a.generations)

	least := leastStake
	if a.soup {
		least = leastSoupStake
	}
	move := float64(held) * e.cost().move
	mayLeap = mayLeap && e.CanChoose() && left >= leastLeap
	if mayLeap && e.stake(awake, left) > max(least, move, a.lost) {
		moved, err := e.tryMove(ctx, OnHash)
		a.lost += move
		if moved {
			a.awake = awake
			a.awakeShare = awake / float64(max(e.hash().Tree().Tiles(), 1))
		}
		return err
	}
	if best == e.place || e.openShader() == nil || e.shader.Software {
		return nil
	}
	_, err := e.tryMove(ctx, OnShader)
	return err
}

// leapLength doubles through a long step, so that a pattern that HashLife is slow on soon shows.
func (a *account) leapLength(left int64) int64 {
	switch {
	case left <= max(a.generations, leastLeap):
		return left
	case a.generations%leastLeap == 0:
		// Leaps that start at multiples of their length meet the most squares again.
		return max(a.generations&-a.generations, leastLeap)
	}
	return max(powerOfTwoWithin(a.generations), leastLeap)
}

// leap makes one leap on HashLife, or leaves it once its stake is gone.
func (e *Engine) leap(ctx context.Context, left int64) error {
	a := &e.account
	length := a.leapLength(left)
	allowed, each := e.timeForLeap(length, left)
	if allowed <= 0 {
		return e.reviewHash(ctx, length, left)
	}
	before := e.Generation()
	results, err := e.hash().StepCounting(ctx, length, int64(min(allowed/hashResult, 1<<62))+1)
	took := float64(results) * hashResult
	a.spent += took
	a.hashTime += took
	a.hashGenerations += float64(e.Generation() - before)
	if a.hashTime < a.hashGenerations*each {
		a.hashTime, a.hashGenerations = 0, 0
	}
	// Chaos takes a tree more memory than it takes tiles.
	if isFull(err) {
		if moved, _ := e.leaveHash(ctx, e.tilesAfterHash(left)); moved {
			return nil
		}
	}
	return err
}

// timeForLeap returns the time that HashLife has left for a leap, and what a generation would cost tiles.
func (e *Engine) timeForLeap(length, left int64) (allowed, each float64) {
	a := &e.account
	_, each = e.bestTiles(a.awake, a.horizon(left))
	stake := max(e.stake(a.awake, left), leastStake)
	if a.awakeShare > 0 {
		stake += a.awake / a.awakeShare * e.cost().move
	}
	allowed = stake + a.hashGenerations*each - a.hashTime
	if allowed > 0 || e.hash().Unfinished() > 0 {
		// A leap that is given up is all lost, so it gets longer as HashLife proves itself.
		allowed += 2 * float64(min(length, a.generations-a.arrived)) * each
	}
	return allowed, each
}

// reviewHash measures the pattern again, and leaves HashLife if it is still behind.
func (e *Engine) reviewHash(ctx context.Context, length, left int64) error {
	a := &e.account
	if a.awakeShare == 0 {
		a.awakeShare = 1
	}
	a.firstAwake = cmp.Or(a.firstAwake, a.awake)
	a.awake = a.awakeShare * float64(e.hash().Tree().Tiles())
	if allowed, _ := e.timeForLeap(length, left); allowed > 0 {
		return nil
	}
	place := e.tilesAfterHash(left)
	// A GPU may have turned out to be slow, or not there.
	if allowed, _ := e.timeForLeap(length, left); allowed > 0 {
		return nil
	}
	_, err := e.leaveHash(ctx, place)
	return err
}

// tilesAfterHash opens the GPU, if that could be the answer.
func (e *Engine) tilesAfterHash(left int64) Place {
	a := &e.account
	if a.soup {
		return e.placeForSoup()
	}
	if best, _ := e.bestTiles(a.awake, a.horizon(left)); best == OnShader {
		e.openShader()
	}
	best, _ := e.bestTiles(a.awake, a.horizon(left))
	return best
}

func (e *Engine) leaveHash(ctx context.Context, place Place) (moved bool, err error) {
	a := &e.account
	a.lost += max(a.hashTime-a.hashGenerations*e.generationCost(place, a.awake), leastStake)
	a.hashTime, a.hashGenerations = 0, 0
	return e.tryMove(ctx, place)
}
