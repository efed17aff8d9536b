package cpusimd

// tap is an offset among running sums, and the weight of the one there.
type tap = [2]int32

// span is the first of some counts, and how many follow it.
type span = [2]int32

// byteSums has, for each eight cells, their running sums along a row, and what they add to the next eight's.
type byteSums = [256][2][8]int32

// newByteSums takes the step of the sums, which divides 8. A step of 0 gives the cells themselves.
func newByteSums(step int) *byteSums {
	table := new(byteSums)
	for cells := range table {
		var sums [16]int32
		for x := range sums {
			sums[x] = int32(cells >> x & 1)
			if step > 0 && x >= step {
				sums[x] += sums[x-step]
			}
		}
		table[cells] = [2][8]int32{[8]int32(sums[:8]), [8]int32(sums[8:])}
	}
	return table
}

// sumKernels work on rows of numbers, which may overflow: the counts that come of them do not.
type sumKernels struct {
	// addCells adds to a multiple of 8 numbers the running sums of the cells that start at a byte.
	addCells func(target, source []int32, cells []uint64, firstByte int, table *byteSums)
	// addTaps sets a multiple of 64 numbers, of which the first is for sums[at].
	addTaps func(target, sums []int32, at int, taps []tap)
	// within sets a bit for each count that is in a span.
	within func(target []uint64, counts []int32, spans []span)
}

var portableSums = sumKernels{portableAddCells, portableAddTaps, portableWithin}

func portableAddCells(target, source []int32, cells []uint64, firstByte int, table *byteSums) {
	var carried [8]int32
	for i := range len(target) / 8 {
		at := firstByte + i
		entry := &table[uint8(cells[at/8]>>(at%8*8))]
		to, from := (*[8]int32)(target[8*i:]), (*[8]int32)(source[8*i:])
		for x := range to {
			to[x] = from[x] + carried[x] + entry[0][x]
			carried[x] += entry[1][x]
		}
	}
}

func portableAddTaps(target, sums []int32, at int, taps []tap) {
	clear(target)
	for _, t := range taps {
		for x, sum := range sums[at+int(t[0]):][:len(target)] {
			target[x] += t[1] * sum
		}
	}
}

func portableWithin(target []uint64, counts []int32, spans []span) {
	clear(target)
	for _, s := range spans {
		for word := range target {
			var found uint64
			for _, count := range counts[64*word:][:64] {
				// The difference is negative within the span.
				found = found>>1 | (uint64(uint32(count-s[0]))-uint64(s[1])-1)&(1<<63)
			}
			target[word] |= found
		}
	}
}
