package widget

import (
	"image"
	"image/color"
	"image/draw"

	"gpulife/life"
)

// miniature gives each cell a whole number of pixels, or each pixel a whole number of cells.
// Pixels with more live cells are brighter.
func miniature(cells *life.Bitmap, size image.Point, largestCell int) *image.Alpha {
	area := cells.Area()
	width, height := max(1, int(area.Width)), max(1, int(area.Height))
	shrink := max((width-1)/max(size.X, 1), (height-1)/max(size.Y, 1)) + 1
	pitch := max(1, min(size.X/width, size.Y/height, largestCell))
	side := pitch - (pitch+2)/6
	mask := image.NewAlpha(image.Rect(0, 0, (width-1)/shrink*pitch+side, (height-1)/shrink*pitch+side))
	counts := map[image.Point]int{}
	most := 0
	for y := range area.Height {
		for first, length := range cells.Runs(area.Y + y) {
			for x := first - area.X; x < first-area.X+length; x++ {
				corner := image.Pt(int(x), int(y)).Div(shrink).Mul(pitch)
				counts[corner]++
				most = max(most, counts[corner])
			}
		}
	}
	for corner, count := range counts {
		const faintest = 0x90
		ink := image.NewUniform(color.Alpha{A: uint8(faintest + (0xff-faintest)*count/most)})
		draw.Draw(mask, image.Rect(0, 0, side, side).Add(corner), ink, image.Point{}, draw.Src)
	}
	return mask
}
