package cpusimd

// number holds a running sum. It may overflow, as long as the counts that come of it do not.
type number interface{ int16 | int32 }

// tap is an offset among running sums, and the weight of the one there.
type tap = [2]int32

// span is the first of some counts, and how many follow it.
type span = [2]int32

// byteSums has, for each eight cells, their running sums along a row, and what they add to the next eight's.
type byteSums[N number] = [256][2][8]N

// newByteSums takes the step of the sums, which divides 8. A step of 0 gives the cells themselves.
func newByteSums[N number](step int) *byteSums[N] {
	table := new(byteSums[N])
	for cells := range table {
		var sums [16]N
		for x := range sums {
			sums[x] = N(cells >> x & 1)
			if step > 0 && x >= step {
				sums[x] += sums[x-step]
			}
		}
		table[cells] = [2][8]N{[8]N(sums[:8]), [8]N(sums[8:])}
	}
	return table
}

// sumKernels work on rows of numbers.
type sumKernels[N number] struct {
	// addCells adds to a multiple of 16 numbers the running sums of the cells that start at a byte.
	addCells func(target, source []N, cells []uint64, firstByte int, table *byteSums[N])
	// addTaps sets some numbers, of which the first is for sums[at]. It may go on to a multiple of tapsTogether.
	addTaps func(target, sums []N, at int, taps []tap)
	// within sets a bit for each count that is in a span, and leaves the other bits.
	within func(target []uint64, counts []N, spans []span)
}

const tapsTogether = 128

func portableSums[N number]() sumKernels[N] {
	return sumKernels[N]{portableAddCells[N], portableAddTaps[N], portableWithin[N]}
}

func portableAddCells[N number](target, source []N, cells []uint64, firstByte int, table *byteSums[N]) {
	var carried [8]N
	for i := range len(target) / 8 {
		at := firstByte + i
		entry := &table[uint8(cells[at/8]>>(at%8*8))]
		to, from := (*[8]N)(target[8*i:]), (*[8]N)(source[8*i:])
		for x := range to {
			to[x] = from[x] + carried[x] + entry[0][x]
			carried[x] += entry[1][x]
		}
	}
}

func portableAddTaps[N number](target, sums []N, at int, taps []tap) {
	clear(target)
	for _, t := range taps {
		for x, sum := range sums[at+int(t[0]):][:len(target)] {
			target[x] += N(t[1]) * sum
		}
	}
}

func portableWithin[N number](target []uint64, counts []N, spans []span) {
	for _, s := range spans {
		for word := range target {
			var found uint64
			for _, count := range counts[64*word:][:64] {
				// The difference is negative within the span.
				found = found>>1 | (uint64(uint32(int32(count)-s[0]))-uint64(uint32(s[1]))-1)&(1<<63)
			}
			target[word] |= found
		}
	}
}
