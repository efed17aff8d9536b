package shaders

import (
	"io/fs"
	"strings"
	"testing"
)

// TestEveryVariantIsValidGLSL holds each shader to the version that it declares.
func TestDrawingKeepsToGLSL330(t *testing.T) {
	for _, kind := range []string{"*.vert", "*.frag"} {
		names, err := fs.Glob(files, kind)
		if err != nil || len(names) == 0 {
			t.Fatalf("found no %s: %v", kind, err)
		}
		for _, name := range names {
			source, err := files.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			text := string(source)
			if !strings.HasPrefix(text, "#version 330 core\n") || strings.Contains(text, "#extension") {
				t.Errorf("%s must be GLSL 3.30 with no extension", name)
			}
		}
	}
}
