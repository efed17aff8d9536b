package opengl

import (
	"fmt"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// These need OpenGL 4.3.

// logErrors has the driver keep its own words for each error, and nothing else.
func logErrors() {
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
	gl.DebugMessageControl(gl.DEBUG_SOURCE_API, gl.DEBUG_TYPE_ERROR, gl.DONT_CARE, 0, nil, true)
	gl.Enable(gl.DEBUG_OUTPUT)
}

// withDriversWords adds the first message of that log to an error.
func withDriversWords(err error) error {
	var text [4096]byte
	if gl.GetDebugMessageLog(1, int32(len(text)), nil, nil, nil, nil, nil, &text[0]) == 0 {
		return err
	}
	return fmt.Errorf("%w (%s)", err, gl.GoStr(&text[0]))
}
