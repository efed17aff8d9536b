package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWritesPagesAndCompletions(t *testing.T) {
	share := t.TempDir()
	if err := write(share, release{"1.2.3", "2026-01-02"}); err != nil {
		t.Fatal(err)
	}
	for name, phrase := range map[string]string{
		"man/man1/gpulife.1":                     `\fBgpulife\-run\fR(1)`,
		"man/man1/gpulife-run.1":                 `\fB\-\-gens\fR \fIN\fR`,
		"man/man1/gpulife-info.1":                `"gpulife 1.2.3"`,
		"bash-completion/completions/gpulife":    "__start_gpulife",
		"zsh/vendor-completions/_gpulife":        "#compdef gpulife",
		"fish/vendor_completions.d/gpulife.fish": "complete -c gpulife",
	} {
		if text, err := os.ReadFile(filepath.Join(share, name)); err != nil || !strings.Contains(string(text), phrase) {
			t.Errorf("%s lacks %q (%v)", name, phrase, err)
		}
	}
}

func TestTextIsNotReadAsRoff(t *testing.T) {
	if got, want := escape(".rle\n.mc 'a\\b' -o"), "\\&.rle\n\\&.mc \\(aqa\\eb\\(aq \\-o"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
