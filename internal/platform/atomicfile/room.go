package atomicfile

import "math"

// Room returns how many bytes [Write] could put at a path. An old file frees none, as it
// stays until the new one is whole. It is infinite for a device, a pipe, or a disk that does not say.
func Room(path string) float64 {
	to, err := find(path)
	if err != nil || to.special() {
		return math.Inf(1)
	}
	free, total, err := diskBytes(to.folder() + ".")
	if err != nil || total == 0 {
		return math.Inf(1)
	}
	return float64(free)
}
