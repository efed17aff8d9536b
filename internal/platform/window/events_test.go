//go:build cgo && !egl

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"gpulife/input"
)

func TestCmdIsCtrlOnlyOnMacOS(t *testing.T) {
	for _, test := range []struct {
		system string
		held   glfw.ModifierKey
		want   input.Mods
	}{
		{"darwin", glfw.ModSuper, input.Ctrl},
		{"darwin", glfw.ModSuper | glfw.ModShift, input.Ctrl | input.Shift},
		{"darwin", glfw.ModSuper | glfw.ModAlt, input.Ctrl | input.Alt},
		{"darwin", glfw.ModControl, input.Ctrl},
		{"linux", glfw.ModSuper, input.Alt},
		{"windows", glfw.ModSuper, input.Alt},
	} {
		if got := modifiers(test.held, test.system); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
