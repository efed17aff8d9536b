package scene

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"gpulife/life"
)

// historyColours are those of LifeHistory's states from 1, on dark and on light.
var historyColours = [][2]uint32{
	{0x4ff07a, 0x0b8a3c}, {0x1c2c78, 0xc3d2f7}, {0xe4ffe9, 0x0a3320}, {0xe5383b, 0xf0605d},
	{0xffe14d, 0xc98a00}, {0x767d8a, 0x8b929e},
}

// goldenAngle keeps any number of hues apart.
const goldenAngle = 137.508

// States returns the colour of each of a rule's states, from state 0, which is Dead.
func (p Palette) States(rule life.Rule) []color.RGBA {
	colours := []color.RGBA{p.Dead}
	for state := 1; state < rule.States(); state++ {
		colours = append(colours, p.colourOf(rule, state))
	}
	return colours
}

func (p Palette) colourOf(rule life.Rule, state int) color.RGBA {
	own, given := rule.Colour(uint8(state))
	switch {
	case given:
		ground, _ := rule.Colour(0)
		return p.plainToSee(own, ground)
	case rule.OnlyMarks():
		return p.markColour(state)
	case state == 1:
		return p.Alive
	case rule.Family() == life.Table:
		return p.standingOut(0.5+0.12*float64(state%3), 0.16, 260+goldenAngle*float64(state-2))
	}
	return p.tailColour(float64(state-1) / float64(rule.States()-1))
}

// markColour gives each of Super's live states a hue, which the trail after it shares.
func (p Palette) markColour(state int) color.RGBA {
	switch {
	case state > len(historyColours):
		return p.standingOut(0.3+0.45*float64(state%2), 0.17, 50+goldenAngle*float64((state-7)/2))
	case p.isDark():
		return rgb(historyColours[state-1][0])
	}
	return rgb(historyColours[state-1][1])
}

// tailColour runs down the ramp as a cell's age goes from 0 to 1. A trail goes on from there.
func (p Palette) tailColour(age float64) color.RGBA {
	path := []color.RGBA{p.Ramp[3], p.Ramp[2], p.Ramp[1], p.Ramp[0]}
	along := 3 * age
	from, _ := colorful.MakeColor(path[int(along)])
	to, _ := colorful.MakeColor(path[int(along)+1])
	return okLCH(from.BlendOkLab(to, along-math.Floor(along)).OkLch())
}

// standingOut returns a colour whose lightness is some share of the way from the background's to its opposite.
func (p Palette) standingOut(share, chroma, angle float64) color.RGBA {
	lightness := 0.2 + 0.8*share
	if !p.isDark() {
		lightness = 1 - 0.64*share
	}
	return okLCH(lightness, chroma, math.Mod(angle, 360))
}

// plainToSee adapts a colour that was chosen for another background. It keeps its hue.
func (p Palette) plainToSee(own, ground color.RGBA) color.RGBA {
	const darkest, lightest, vivid = 0.42, 0.8, 0.08
	lightness, chroma, angle := lchOf(own)
	groundLightness, _, _ := lchOf(ground)
	shown := lightness
	if madeForDark := groundLightness < 0.65; madeForDark != p.isDark() {
		// Black and white change places, and vivid colours stay.
		shown += (1.2 - 2*lightness) * max(1-chroma/vivid, 0)
	}
	// A quarter of the excess is kept, so that two shades of one hue stay apart.
	if p.isDark() {
		shown = min(max(shown, darkest+(shown-darkest)/4), 1)
	} else {
		shown = min(shown, lightest+(shown-lightest)/4)
	}
	if shown == lightness {
		return own
	}
	return okLCH(shown, chroma, angle)
}

func lchOf(c color.RGBA) (lightness, chroma, angle float64) {
	exact, _ := colorful.MakeColor(c)
	return exact.OkLch()
}
