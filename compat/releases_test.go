//go:build cgo && linux

package compat

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// Each release has a folder in testdata, with its README's example and files that it saved.

func contentOf(u user, path string) string {
	u.Helper()
	data, err := os.ReadFile(path)
	u.must(err)
	return string(data)
}

func TestEachREADMEsExampleRuns(t *testing.T) {
	u := newUser(t)
	for _, page := range []string{"../README.md", "testdata/a522f40/example.md", "testdata/ffe6b36/example.md"} {
		_, rest, _ := strings.Cut(contentOf(u, page), "```go\n")
		program, _, _ := strings.Cut(rest, "```")
		source, binary := filepath.Join(u.folder, "main.go"), filepath.Join(u.folder, "example")
		u.must(os.WriteFile(source, []byte(program), 0o644))
		_, err := goTool("build", "-o", binary, source)
		u.must(err)
		if printed, err := output(u.command(binary, "")); err != nil || printed != "633\n" {
			t.Errorf("%s: the example printed %q: %v", page, printed, err)
		}
	}
}

func TestFilesThatReleasesSavedOpenWhole(t *testing.T) {
	const cells = "bo6bo$2bo3bo2bo$3o3bobo$7bo!\n"
	const whole = "#CXRLE Pos=-8,5 Gen=1238\n#N Écrin\n#O José\n#C 滑翔机 on a torus\n" +
		"x = 10, y = 4, rule = B36/S23:T70,40\n" + cells
	// A released array holds only cells.
	const bare = "#CXRLE Pos=-8,5 Gen=0\nx = 10, y = 4, rule = B3/S23\n" + cells
	u := newUser(t)
	for release, extensions := range map[string]string{
		"a522f40": "rle rle.gz cells lif mc lifesnap", "ffe6b36": "rle rle.gz cells lif mc lifesnap pbm npy",
	} {
		for _, extension := range strings.Fields(extensions) {
			name, want := "saved."+extension, whole
			if extension == "npy" {
				want = bare
			}
			u.copyFrom(release, name)
			if got := u.run("run " + name + " --gens 0 --engine cpu -o -"); got != want {
				t.Errorf("%s of %s opens as:\n%s", name, release, got)
			}
		}
	}
}

func (u user) copyFrom(release, name string) {
	content := contentOf(u, filepath.Join("testdata", release, name))
	u.must(os.WriteFile(filepath.Join(u.folder, name), []byte(content), 0o644))
}

func TestASearchGoesOnFromAReleasedHaul(t *testing.T) {
	u := newUser(t)
	u.copyFrom("ffe6b36", "haul.txt")
	var resumed, fresh struct {
		Root    string
		Objects map[string]int64
	}
	const search = "search --soups 6 --engine cpu --json"
	u.must(json.Unmarshal([]byte(u.run(search+" -o haul.txt")), &resumed))
	u.must(json.Unmarshal([]byte(u.run(search+" --root mine")), &fresh))
	if !reflect.DeepEqual(resumed, fresh) {
		t.Errorf("going on gives %+v, and starting again %+v", resumed, fresh)
	}
}
