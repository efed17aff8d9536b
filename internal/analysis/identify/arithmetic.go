package identify

import "math"

// floorDivide takes a positive divisor, and gives a remainder that is not negative.
func floorDivide(n, divisor int64) (quotient, remainder int64) {
	remainder = (n%divisor + divisor) % divisor
	return (n - remainder) / divisor, remainder
}

// modulo leaves a number as it is if the side is 0.
func modulo(n, side int64) int64 {
	if side == 0 || uint64(n) < uint64(side) {
		return n
	}
	_, remainder := floorDivide(n, side)
	return remainder
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// lcm and saturatedProduct take positive numbers, and stop at math.MaxInt64.
func lcm(a, b int64) int64 {
	if max(a, b) == math.MaxInt64 {
		return math.MaxInt64
	}
	return saturatedProduct(a/gcd(a, b), b)
}

func saturatedProduct(a, b int64) int64 {
	if a > math.MaxInt64/b {
		return math.MaxInt64
	}
	return a * b
}
