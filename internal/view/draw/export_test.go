package draw

import "gpulife/internal/view/scene"

// SampleAt returns the bytes of the sample that holds a cell, in a picture that is on the host.
func SampleAt(of scene.Picture, x, y int64) [4]byte {
	p := of.(*picture)
	width, _ := p.Size()
	column, row := p.Locate(x, y)
	return [4]byte(p.onHost[4*(row*width+column):])
}
