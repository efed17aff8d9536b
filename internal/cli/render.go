package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/spf13/cobra"

	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/render"
	"gpulife/internal/machine/devices"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

const (
	defaultAnimationLength = 100
	// These are frames per second. Browsers slow down a GIF that is any faster.
	defaultGIFRate, fastestGIFRate     = 20, 50
	defaultVideoRate, fastestVideoRate = 30, 240
)

var themes = map[string]scene.Palette{"dark": scene.Dark, "light": scene.Light}

type renderFlags struct {
	start                              startFlags
	engine                             engineFlags
	generations, from, every, fps      option[int64]
	looks                              looksFlags
	region, zoomTo                     option[life.Rect]
	pixels                             option[size]
	scale                              option[float64]
	theme                              option[string]
	output                             string
	gridLines, activity, caption, json bool
}

func newRenderCommand() *cobra.Command {
	var f renderFlags
	command := &cobra.Command{
		Use:   "render [PATTERN] -o FILE",
		Short: "Write a picture, an animated GIF or a video with no display",
		Long: `Draw a pattern, or else a soup, as the window would, with no display.
A .png shows the generation --gens after the start. A .gif, .mp4 or .webm runs from --from to --gens,
as do numbered PNGs such as frames/%05d.png. MP4 and WebM need ffmpeg.
` + startHelp,
		Example: `  gpulife render acorn --gens 5206 -o acorn.png
  gpulife render pulsar --gens 2 --fps 4 --grid --theme light -o pulsar.gif
  gpulife render --size 16384 --gens 500 --scale 1/16 --activity -o soup.png
  gpulife render acorn --from 1000 --gens 1400 --every 4 --region=-160,-120,320,240 --scale 2 -o acorn.gif
  gpulife render glider --gens 300 --follow --trails 32 -o glider.webm
  gpulife render --size 16384 --from 600 --gens 1200 --pixels 1920x1080 --zoom-to 0,0,96,54 --caption -o flight.mp4`,
		RunE: f.run,
	}
	flags := command.Flags()
	addOutputFlag(command, &f.output, "the `FILE` to write: a .png, .gif, .mp4 or .webm, or frames/%05d.png")
	f.generations.define(command, "gens N", parseCount,
		"generations to step (default 0, or for an animation 100 after --from)")
	f.from.define(command, "from N", parseCount, "generations before an animation's first frame")
	f.every.define(command, "every N", parsePositive, "generations between frames (default 1)")
	f.fps.define(command, "fps N", between(1, fastestVideoRate), "frames per second (default 30, or 20 for a GIF)")
	f.region.define(command, "region X,Y,W,H", parseRegion,
		"the cells to show (default: a bounded grid, else the pattern)")
	f.scale.define(command, "scale N", parseScale,
		"pixels per cell, such as 8 or 1/16 (default: to fit 1024 pixels, or 512 for a GIF)")
	f.pixels.define(command, "pixels WxH", sizeUpTo(math.MaxUint16),
		"the picture's size, such as 1920x1080, with the region fitted in its middle")
	f.zoomTo.define(command, "zoom-to X,Y,W,H", parseRegion, "fly from --region to these cells")
	flags.BoolVar(&f.caption, "caption", false, "print the generation on the picture")
	f.looks.define(command)
	defineChoice(command, &f.theme, "theme", []string{"dark", "light"}, "the colours (default dark)")
	flags.BoolVar(&f.gridLines, "grid", false, "draw grid lines, where the cells are large enough")
	flags.BoolVar(&f.activity, "activity", false, "colour changing cells apart from settled ones")
	f.start.define(command)
	f.engine.define(command)
	addJSONFlag(command, &f.json)
	return command
}

func (f *renderFlags) timeline(format render.Format) (render.Timeline, error) {
	from, every := f.from.value, f.every.or(1)
	switch to := f.generations.or(from + defaultAnimationLength); {
	case format == render.Unknown:
		return render.Timeline{}, usagef("give -o a file name that ends in .png or .gif, or for a video .mp4 or .webm")
	case format != render.Still && to < from:
		return render.Timeline{}, usagef("--from %d is after --gens %d, where the animation ends", from, to)
	case format != render.Still:
		return render.Timeline{Skip: from, Every: every, Count: (to-from)/every + 1}, nil
	case f.from.given || f.every.given || f.fps.given || f.zoomTo.given:
		return render.Timeline{}, usagef("--from, --every, --fps and --zoom-to are for a .gif or a video; " +
			"a .png shows the one generation of --gens")
	}
	return render.Timeline{Skip: f.generations.value, Every: 1, Count: 1}, nil
}

func (f *renderFlags) framesPerSecond(format render.Format) int64 {
	if format == render.GIF {
		return f.fps.or(defaultGIFRate)
	}
	return f.fps.or(defaultVideoRate)
}

func (f *renderFlags) check(format render.Format, frames render.Timeline) error {
	switch {
	case format == render.GIF && frames.Count > render.MaxFrames:
		return usagef("%d frames are more than the %d that a GIF may have; raise --every, or write a video",
			frames.Count, render.MaxFrames)
	case format == render.GIF && f.fps.value > fastestGIFRate:
		return usagef("--fps %d is more than the %d that a GIF may have", f.fps.value, fastestGIFRate)
	case f.zoomTo.given && f.looks.follow:
		return usagef("--zoom-to and --follow both move the camera; give one")
	case f.zoomTo.given && frames.Count < 2:
		return usagef("--zoom-to needs two frames or more; raise --gens")
	case f.looks.follow && format == render.Still && f.region.given:
		return usagef("--follow and --region both choose what a .png shows; give one")
	}
	return nil
}

// config holds all that the flags alone decide.
func (f *renderFlags) config() (render.Config, error) {
	format := render.FormatOf(f.output)
	frames, err := f.timeline(format)
	if err != nil {
		return render.Config{}, err
	}
	if err := f.check(format, frames); err != nil {
		return render.Config{}, err
	}
	return render.Config{
		Frames: frames, Path: f.output, Format: format, FramesPerSecond: int(f.framesPerSecond(format)),
		Shot: render.Shot{
			Region: f.region.value, Scale: f.scale.value,
			Pixels: image.Pt(int(f.pixels.value.width), int(f.pixels.value.height)),
		},
		Looks: render.Looks{
			Palette: themes[f.theme.or("dark")].Named(f.looks.palette.value), Trails: f.looks.trails.value,
			GridLines: f.gridLines, Activity: f.activity, AutoContrast: f.looks.contrast.value != fixedContrast,
		},
		ZoomTo: f.zoomTo.value, Follow: f.looks.follow, Caption: f.caption,
	}, nil
}

func (f *renderFlags) run(command *cobra.Command, args []string) (err error) {
	config, err := f.config()
	if err != nil {
		return err
	}
	options, err := f.engine.options()
	if err != nil {
		return err
	}
	if err := render.CheckOutput(f.output); err != nil {
		return err
	}
	s, err := f.start.resolve(command, args, false)
	if err != nil {
		return err
	}
	defer closing(&err, s)
	backend, drawer, err := devices.OpenToDraw(options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(backend.Blame(err), gpuloss.Ignore(drawer.Close())) }()
	warnOfFallback(command, backend)
	config.Start, config.Backend, config.Device = &s.Start, backend, drawer
	config.Progress = f.engine.progressFor(command, &config.Backend, s.Config.Rule, f.json)
	config.Notify = notifier(command)
	saved, err := render.Write(command.Context(), config)
	if err != nil {
		return explainShortRender(err, saved, config.Frames.Count)
	}
	shot, region := saved.Shot, saved.Shot.Region
	report := renderReport{
		File: f.output, Width: shot.Pixels.X, Height: shot.Pixels.Y, Scale: shot.Scale,
		Region: [4]int64{region.X, region.Y, region.Width, region.Height}, Frames: saved.Frames, Seed: s.Seed(),
		Engine: saved.Backend.Engine, Device: saved.Backend.DeviceName,
	}
	return printResult(command.OutOrStdout(), f.json, report, report.describe())
}

// explainShortRender adds to an error which frames were kept.
func explainShortRender(err error, saved render.Result, wanted int64) error {
	kept := fmt.Sprintf("%s has %d of the %d frames", saved.Path, saved.Frames, wanted)
	switch {
	case saved.Frames == 0 || errors.Is(err, gpuloss.ErrLost):
		return err
	case errors.Is(err, context.Canceled):
		return progress.Interruption("interrupted; " + kept)
	}
	return fmt.Errorf("%w\n%s", err, kept)
}

type renderReport struct {
	File   string   `json:"file"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Scale  float64  `json:"scale"`
	Region [4]int64 `json:"region"`
	Frames int64    `json:"frames"`
	Engine string   `json:"engine"`
	Device string   `json:"device"`
	Seed   *uint64  `json:"seed,omitempty"`
}

func (r renderReport) describe() string {
	var text fields
	text.add("file", "%s", r.File)
	text.add("pixels", "%dx%d, at %.4g per cell", r.Width, r.Height, r.Scale)
	text.add("region", "%d,%d,%d,%d", r.Region[0], r.Region[1], r.Region[2], r.Region[3])
	if r.Frames > 1 {
		text.add("frames", "%d", r.Frames)
	}
	text.addSeed(r.Seed)
	return text.String()
}
