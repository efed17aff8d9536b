//go:build cgo && linux && !egl

package windowtest

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAFileIsFoundInTheFolderDescribedAndSaved(t *testing.T) {
	d := newDisplay(t)
	folder, places := t.TempDir(), filepath.Join(d.config, "gpulife", "places.json")
	check(os.MkdirAll(filepath.Join(folder, "ships"), 0o755))
	check(os.WriteFile(filepath.Join(folder, "ships", "zigzag.rle"), []byte("#C Old\nx=3,y=3\nbo$2bo$3o!"), 0o644))
	check(syscall.Mkfifo(filepath.Join(folder, "zigzag.rle"), 0o644))
	check(os.MkdirAll(filepath.Dir(places), 0o755))
	check(os.WriteFile(places, fmt.Appendf(nil, `{"folder": %q}`, folder), 0o644))

	s := d.launchBoard()
	s.clickAt(s.cell(0, 0))
	s.awaitTitle("pop 1 ")
	s.keys("l")
	s.enter("zigzag")
	s.awaitTitle("zigzag - gen 0 - pop 5 ")

	s.clickAt(image.Pt(30, 22)) // the name
	s.setClipboard("Планер\r\n3o! 日本語\r\n")
	s.run("xdotool", "type", "My ship\tMe\t")
	s.keys("ctrl+v ctrl+Return")
	s.awaitTitle("My ship - ")
	saved := s.saved()
	if saved.Name != "My ship" || saved.Author != "Me" ||
		!slices.Equal(saved.Comments, []string{"Планер", "3o! 日本語", "Old"}) {
		t.Errorf("the file has %q", saved.Info)
	}
	s.await("both files among the recent ones", func() bool {
		record := string(must(os.ReadFile(places)))
		return strings.Contains(record, output) && strings.Contains(record, "ships/zigzag.rle")
	})
	s.keys("ctrl+z")
	s.awaitTitle("zigzag - ")
	s.keys("ctrl+z")
	s.awaitTitle("pop 1 ")
}
