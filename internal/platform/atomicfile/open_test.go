package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOpenFileCanBeReplacedAndItsReaderKeepsTheOld(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("file", text("first")))
	first, err := Open("file")
	check(t, err)
	check(t, Check("file"))
	check(t, Write("file", text("second")))
	second, err := Open("file")
	check(t, err)
	check(t, Write("other", text("third")))
	check(t, Rename("other", "file"))
	for want, reader := range map[string]*os.File{"first": first, "second": second} {
		if got, err := io.ReadAll(reader); string(got) != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		check(t, reader.Close())
	}
	expect(t, "file", "third", 1)
}

func TestAScratchFileLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	file, err := CreateScratch()
	check(t, err)
	check(t, text("cells")(file))
	if got, err := io.ReadAll(io.NewSectionReader(file, 1, 4)); string(got) != "ells" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	check(t, file.Close())
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("the folder holds %v, %v", left, err)
	}
}

func TestAResultThatCannotTakeItsPlaceIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	err := write("haul.txt", func(w io.Writer) error {
		check(t, os.Mkdir("haul.txt", 0o700))
		return text("result")(w)
	}, true)
	kept, _ := filepath.Glob("haul-*.txt")
	if err == nil || len(kept) != 1 || !strings.Contains(err.Error(), kept[0]) {
		t.Fatalf("got %v, and the files %v", err, kept)
	}
	expect(t, kept[0], "result", 2)
}
