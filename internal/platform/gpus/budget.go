package gpus

// Memory is what is reported of a device's memory, in bytes. Zero is not reported.
type Memory struct {
	// FreeVideo is in the device's own memory. An APU has only what its BIOS sets aside.
	FreeVideo int64
	// FreeShared is in the part of the host's memory that the device may use.
	FreeShared int64
	// TotalVideo comes from the system, for a driver that says nothing.
	TotalVideo int64
}

// assumedVideoMemory is for a GPU of which nothing is known.
const assumedVideoMemory = 2 << 30

// Budget returns the bytes for cells on a device, given those for cells in the host's memory.
func Budget(kind Kind, reported Memory, host int64) int64 {
	video, assumed := mostOf(reported.FreeVideo), min(host, assumedVideoMemory)
	switch {
	case kind == Software:
		return host
	case kind == Integrated && reported.FreeShared > 0:
		return video + min(mostOf(reported.FreeShared), host)
	case kind == Integrated:
		// Windows lends a GPU at most half of the memory.
		return max(video, host/2, assumed)
	case video > 0:
		return video
	case reported.TotalVideo > 0:
		// The desktop has some of it.
		return reported.TotalVideo / 4 * 3
	}
	return assumed
}

// mostOf leaves room for the driver and for pictures.
func mostOf(free int64) int64 { return max(free-free/8, 0) }
