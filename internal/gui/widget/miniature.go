package widget

import (
	"image"
	"image/color"
	"image/draw"

	"gpulife/life"
)

// miniature gives each cell a whole number of pixels, or each pixel a whole number of cells.
// Pixels with more live cells are brighter, and state 1 is brighter than the others.
func miniature(cells *life.Bitmap, size image.Point, largestCell int) *image.Alpha {
	area := cells.Area()
	width, height := max(1, int(area.Width)), max(1, int(area.Height))
	shrink := max((width-1)/max(size.X, 1), (height-1)/max(size.Y, 1)) + 1
	pitch := max(1, min(size.X/width, size.Y/height, largestCell))
	side := pitch - (pitch+2)/6
	mask := image.NewAlpha(image.Rect(0, 0, (width-1)/shrink*pitch+side, (height-1)/shrink*pitch+side))
	counts := map[image.Point]int{}
	bright := map[image.Point]bool{}
	most := 0
	for y := range area.Height {
		for run := range cells.StateRuns(area.Y + y) {
			for x := run.X - area.X; x < run.X-area.X+run.Length; x++ {
				corner := image.Pt(int(x), int(y)).Div(shrink).Mul(pitch)
				counts[corner]++
				bright[corner] = bright[corner] || run.State == 1
				most = max(most, counts[corner])
			}
		}
	}
	for corner, count := range counts {
		const faintest = 0x90
		alpha := uint8(faintest + (0xff-faintest)*count/most)
		if !bright[corner] {
			alpha /= 2
		}
		ink := image.NewUniform(color.Alpha{A: alpha})
		draw.Draw(mask, image.Rect(0, 0, side, side).Add(corner), ink, image.Point{}, draw.Src)
	}
	return mask
}
