package life

import (
	"fmt"
	"image/color"
)

// look is the name and colour of a built-in rule's state.
type look struct {
	name string
	rgb  uint32
}

// setLooks takes those from state 1 on. Empty space has no colour, so that it can suit the theme.
func (d *definition) setLooks(looks []look) {
	d.stateNames, d.colours = map[uint8]string{0: "empty"}, map[uint8]color.RGBA{}
	for i, l := range looks[:d.states-1] {
		d.stateNames[uint8(i+1)] = l.name
		d.colours[uint8(i+1)] = color.RGBA{uint8(l.rgb >> 16), uint8(l.rgb >> 8), uint8(l.rgb), 255}
	}
}

var wireWorldLooks = []look{{"electron head", 0x38b6ff}, {"electron tail", 0xeaf4ff}, {"wire", 0xd9822b}}

// markedLooks starts with History's, in the colours by which people speak of them.
var markedLooks = []look{
	{"alive", 0x00ff00}, {"trail", 0x000080}, {"marked, alive", 0xd8ffd8}, {"marked, dead", 0xff0000},
	{"alive from the start", 0xffff00}, {"boundary", 0x606060},
	{"trail stopper, alive", 0xff5fb0}, {"trail stopper, dead", 0x7a2e9e},
	{"alive, with trail 2", 0x5cb8ff}, {"trail 2", 0x35537a}, {"alive, with trail 3", 0x35e0c8}, {"trail 3", 0x17635f},
	{"no trail 1", 0xffffff}, {"vanishing label", 0xf2603f}, {"no trail 2", 0xff9a85}, {"removable label", 0xb86a72},
	{"no trail 3", 0xffa41f}, {"cycling label 1", 0xd9c392}, {"no trail 4", 0x2ff0ff}, {"cycling label 2", 0xa9b0b8},
	{"no trail 5", 0xb5e334}, {"cycling label 3", 0xe0a9bd}, {"no trail 6", 0x6dff9a}, {"hidden label", 0x22252b},
	{"no trail 7", 0xf52d8a},
}

// vonNeumannLooks gives each kind of cell a hue, and makes a pulse bright.
func vonNeumannLooks() (looks []look) {
	for bits := uint32(firstGrowing); bits <= lastGrowing; bits++ {
		looks = append(looks, look{fmt.Sprintf("growing, code %b", bits), 0xff7a1a + bits*0x000e08})
	}
	for _, kind := range []look{
		{"ordinary", 0x3558c8}, {"excited ordinary", 0x62d0dc}, {"special", 0xb02e4a}, {"excited special", 0xdc78d0},
	} {
		for direction, name := range []string{"east", "north", "west", "south"} {
			looks = append(looks, look{kind.name + " arrow " + name, kind.rgb + uint32(direction)*0x0b0b0b})
		}
	}
	return append(looks, []look{
		{"confluent", 0x2fa866}, {"confluent, charged", 0x9bd94a}, {"confluent, firing", 0xf5ee6b},
		{"confluent, charged and firing", 0xfffbd6},
		{"crossing, pulse across", 0x7cf0b4}, {"crossing, pulse up or down", 0xa5f5cb},
		{"crossing, both pulses", 0xd6ffe9},
	}...)
}
