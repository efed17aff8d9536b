package widget

import (
	"image"
	"image/draw"
	"slices"
	"sync"
	"time"

	"gpulife/life"
)

const (
	// mostThumbnails are kept, which is many screens of them.
	mostThumbnails = 1024
	// mostWaiting is more than one screen. Older requests have been scrolled past.
	mostWaiting = 64
	// thumbnailPoll is how soon a missing thumbnail is looked for again.
	thumbnailPoll = 15 * time.Millisecond
)

// Thumbnail is a small picture of cells.
type Thumbnail struct {
	// Key is the same for the same cells, and for no others.
	Key string
	// Cells is called on another goroutine, and only once the picture is in view.
	// After an error the picture shows a question mark.
	Cells func() (*life.Bitmap, error)
}

// Thumbnail paints a tile, and the cells on it once they are ready.
func (c *Context) Thumbnail(r Rect, thumbnail Thumbnail, opacity float64) {
	if !c.Shows(r) {
		return
	}
	c.Fill(r, 6, c.Theme.Card)
	key := thumbnailKey{thumbnail.Key, c.Pixels(r.Inset(2, 2)).Size(), c.Px(7)}
	switch mask, ready := c.thumbnails.get(key, thumbnail.Cells); {
	case !ready:
		c.WakeAt(c.Now.Add(thumbnailPoll))
	case mask == nil:
		c.Icon(r, Question, c.Theme.Faint)
	default:
		c.Mask(r, mask, Fade(c.Theme.Cells.Alive, opacity))
	}
}

type thumbnailKey struct {
	name string
	// size and largestCell are in pixels.
	size        image.Point
	largestCell int
}

type thumbnailRequest struct {
	key   thumbnailKey
	cells func() (*life.Bitmap, error)
}

// thumbnails makes masks on one goroutine, which lasts while any are wanted.
type thumbnails struct {
	mutex sync.Mutex
	// recent become older when they fill up, so those in use are never dropped.
	recent, older map[thumbnailKey]*image.Alpha
	// waiting are made last first.
	waiting []thumbnailRequest
	// making is nil unless the goroutine runs.
	making *thumbnailKey
}

// get asks for a mask that is not ready. A ready one is nil if its cells could not be had.
func (t *thumbnails) get(key thumbnailKey, cells func() (*life.Bitmap, error)) (_ *image.Alpha, ready bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if mask, kept := t.recent[key]; kept {
		return mask, true
	}
	if mask, kept := t.older[key]; kept {
		t.keep(key, mask)
		return mask, true
	}
	request := thumbnailRequest{key, cells}
	switch {
	case t.making == nil:
		t.making = &key
		go t.makeAll(request)
	case *t.making != key:
		t.waiting = slices.DeleteFunc(t.waiting, func(r thumbnailRequest) bool { return r.key == key })
		t.waiting = append(t.waiting[max(0, len(t.waiting)-mostWaiting+1):], request)
	}
	return nil, false
}

func (t *thumbnails) keep(key thumbnailKey, mask *image.Alpha) {
	if t.recent == nil || len(t.recent) >= mostThumbnails/2 {
		t.older, t.recent = t.recent, map[thumbnailKey]*image.Alpha{}
	}
	t.recent[key] = mask
}

func (t *thumbnails) makeAll(request thumbnailRequest) {
	for more := true; more; {
		var mask *image.Alpha
		if cells, err := request.cells(); err == nil {
			mask = miniature(cells, request.key.size, request.key.largestCell)
		}
		request, more = t.finish(request.key, mask)
	}
}

// finish keeps a mask, and takes the next request.
func (t *thumbnails) finish(key thumbnailKey, mask *image.Alpha) (next thumbnailRequest, more bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.keep(key, mask)
	if len(t.waiting) == 0 {
		t.making = nil
		return next, false
	}
	next = t.waiting[len(t.waiting)-1]
	t.waiting = t.waiting[:len(t.waiting)-1]
	t.making = &next.key
	return next, true
}

// miniature gives each cell a whole number of pixels, or each pixel a whole number of cells.
func miniature(cells *life.Bitmap, size image.Point, largestCell int) *image.Alpha {
	area := cells.Area()
	width, height := max(1, int(area.Width)), max(1, int(area.Height))
	shrink := max((width-1)/max(size.X, 1), (height-1)/max(size.Y, 1)) + 1
	pitch := max(1, min(size.X/width, size.Y/height, largestCell))
	side := pitch - (pitch+2)/6
	mask := image.NewAlpha(image.Rect(0, 0, (width-1)/shrink*pitch+side, (height-1)/shrink*pitch+side))
	for y := range area.Height {
		for first, length := range cells.Runs(area.Y + y) {
			for x := first - area.X; x < first-area.X+length; x++ {
				corner := image.Pt(int(x), int(y)).Div(shrink).Mul(pitch)
				draw.Draw(mask, image.Rect(0, 0, side, side).Add(corner), image.Opaque, image.Point{}, draw.Src)
			}
		}
	}
	return mask
}
