//go:build unix

package catalog

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPipesAndLoopsOfLinksHoldNothingUp(t *testing.T) {
	folder := folderOf(t, map[string]string{"in/a.rle": glider})
	at := func(name string) string { return filepath.Join(folder, name) }
	err := errors.Join(
		syscall.Mkfifo(at("pipe.rle"), 0o644), os.Symlink("pipe.rle", at("to-pipe.rle")),
		os.Symlink("self.rle", at("self.rle")), os.Symlink("gone", at("broken.rle")),
		os.Symlink("..", at("in/up")), os.Symlink(".", at("loop")), os.Symlink("in/a.rle", at("link.rle")),
	)
	if err != nil {
		t.Fatal(err)
	}
	if got := names(List(t.Context(), folder)); got != "in loop link.rle" {
		t.Errorf("the folder has %s", got)
	}
	if got := names(ListAll(t.Context(), folder)); got != "in/a.rle link.rle" {
		t.Errorf("the tree has %s", got)
	}
	if got := names(Existing([]string{at("pipe.rle"), at("broken.rle"), at("link.rle")})); got != "link.rle" {
		t.Errorf("the recent files are %s", got)
	}
	if _, err := ReadPreview(at("pipe.rle")); err == nil || !strings.Contains(err.Error(), "is a pipe") {
		t.Errorf("a pipe's preview gives %v", err)
	}
	if List(t.Context(), at("pipe.rle")).Err == nil {
		t.Error("a pipe is listed as a folder")
	}
}
