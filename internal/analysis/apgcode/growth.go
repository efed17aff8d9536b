package apgcode

import (
	"crypto/md5"
	"fmt"
	"math/big"
)

// GrowthGenerations is how many populations apgsearch reads for [LinearGrowth].
// They find periods under 4,800.
const GrowthGenerations = 3 * 4800

// LinearGrowth returns the "yl" code and the period of a pattern whose
// population grows by the same amount in every period, given its populations in
// successive generations. The period must be under a third of their number.
// The code is empty if they show no such growth.
func LinearGrowth(populations []int64) (code string, period int) {
	third := len(populations) / 3
	for period = 1; period < third; period++ {
		if lag := leastRepeat(populations, period, third); lag > 0 {
			return growthCode(populations, period, lag)
		}
	}
	return "", 0
}

// leastRepeat returns the least period of the differences across a lag, or 0
// if they do not repeat at that lag.
func leastRepeat(populations []int64, lag, count int) int {
	repeats := func(period int) bool {
		for i := range count {
			if populations[i+lag]-populations[i] != populations[i+period+lag]-populations[i+period] {
				return false
			}
		}
		return true
	}
	if !repeats(lag) {
		return 0
	}
	period := 1
	for !repeats(period) {
		period++
	}
	return period
}

func growthCode(populations []int64, period, lag int) (string, int) {
	var sum int64
	var squares, cubes, power big.Int
	for i := range period {
		difference := big.NewInt(populations[i+lag] - populations[i])
		sum += difference.Int64()
		squares.Add(&squares, power.Mul(difference, difference))
		cubes.Add(&cubes, power.Mul(&power, difference))
	}
	if sum <= 0 {
		return "", 0
	}
	hash := md5.Sum(fmt.Appendf(nil, "%d#%d", &squares, &cubes))
	return fmt.Sprintf("yl%d_%d_%d_%x", period, lag, sum, hash), period
}
