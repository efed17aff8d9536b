package render

import (
	"context"
	"errors"
	"image"
	"image/draw"

	"gpulife/internal/machine/devices"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// sectionSide is how much is captured at once; any device can.
const sectionSide = 2048

// section is a part of a picture that is captured at once.
type section struct {
	area  image.Rectangle
	trail *scene.Trail
}

// painter turns an engine's generations into pixels.
type painter struct {
	engine   life.Engine
	shot     Shot
	looks    Looks
	imager   scene.Imager
	screen   scene.Screen
	sections []section
	// contrast is that of the last frame.
	contrast scene.Contrast
}

func newPainter(device devices.Drawer, engine life.Engine, shot Shot, looks Looks) (*painter, error) {
	screen, err := device.NewScreen()
	if err != nil {
		return nil, err
	}
	p := &painter{engine: engine, shot: shot, looks: looks, imager: device.NewImager(), screen: screen}
	for y := 0; y < shot.Pixels.Y; y += sectionSide {
		for x := 0; x < shot.Pixels.X; x += sectionSide {
			area := image.Rect(x, y, x+sectionSide, y+sectionSide)
			next := section{area: area.Intersect(image.Rectangle{Max: shot.Pixels})}
			if looks.Trails > 0 {
				next.trail = &scene.Trail{Generations: looks.Trails}
			}
			p.sections = append(p.sections, next)
		}
	}
	return p, nil
}

func (p *painter) close() error { return errors.Join(p.imager.Close(), p.screen.Close()) }

// eachSection samples the sections one at a time.
func (p *painter) eachSection(ctx context.Context, c camera, visit func(image.Rectangle, *scene.Layer) error) error {
	for _, section := range p.sections {
		view := p.shot.view(c, section.area)
		view.Inks = p.looks.Palette.Inks(p.engine.Rule())
		picture, err := p.imager.Sample(ctx, p.engine, view, p.looks.Activity)
		if err != nil {
			return err
		}
		err = visit(section.area, &scene.Layer{
			Picture: picture, View: view, Bounds: p.engine.Universe().Bounds(),
			Palette: p.looks.Palette, GridLines: p.looks.GridLines, Trail: section.trail,
		})
		picture.Release()
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) capture(size image.Point, layer *scene.Layer) (*image.RGBA, error) {
	return p.screen.Capture(scene.Frame{Width: size.X, Height: size.Y, Items: []scene.Item{{Layer: layer}}})
}

// addToTrails takes in a generation that gets no frame of its own.
func (p *painter) addToTrails(ctx context.Context, c camera) error {
	return p.eachSection(ctx, c, func(_ image.Rectangle, layer *scene.Layer) error {
		// Drawing any one pixel of the universe advances the whole history.
		layer.Bounds = life.Rect{X: layer.View.X, Y: layer.View.Y, Width: 1 << 60, Height: 1 << 60}
		layer.View.FracX, layer.View.FracY = 0, 0
		_, err := p.capture(image.Pt(1, 1), layer)
		return err
	})
}

// paint draws the engine's present generation.
func (p *painter) paint(ctx context.Context, c camera) (*image.RGBA, error) {
	fits := p.looks.AutoContrast && scene.FarOut(c.zoom) > 0
	if fits && len(p.sections) > 1 {
		// One scale for all the sections hides their joins.
		var tones []float32
		err := p.eachSection(ctx, c, func(_ image.Rectangle, layer *scene.Layer) error {
			tones = append(tones, layer.Picture.Tones()...)
			return nil
		})
		if err != nil {
			return nil, err
		}
		p.contrast = eased(p.contrast, scene.FitContrast(tones))
	}
	whole := image.NewRGBA(image.Rectangle{Max: p.shot.Pixels})
	return whole, p.eachSection(ctx, c, func(area image.Rectangle, layer *scene.Layer) error {
		if fits && len(p.sections) == 1 {
			p.contrast = eased(p.contrast, scene.FitContrast(layer.Picture.Tones()))
		}
		layer.Contrast = p.contrast
		pixels, err := p.capture(area.Size(), layer)
		if err == nil {
			draw.Draw(whole, area, pixels, image.Point{}, draw.Src)
		}
		return err
	})
}

// eased returns a frame's contrast, given the last one's. It hurries when the
// tones leave the ramp, as a young soup's do, or the frames would be one flat colour.
func eased(last, goal scene.Contrast) scene.Contrast {
	const calmShare = 0.15
	if last == (scene.Contrast{}) {
		return last.Toward(goal, 1)
	}
	goal = last.Toward(goal, 1)
	beyond := max(last.Low-goal.Low, goal.High-last.High, 0) / (last.High - last.Low)
	return last.Toward(goal, min(calmShare+2*beyond, 1))
}
