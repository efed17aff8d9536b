//go:build cgo && linux

package compat

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

var publicPackages = []string{"gpulife/life", "gpulife/pattern", "gpulife/backend", "gpulife/gpu", "gpulife/cpuref"}

// isPromised is true of only a few names of package gpu.
func isPromised(fact string) bool {
	name, _, _ := strings.Cut(fact, " ")
	ofGPU := []string{"gpu.Open", "gpu.Device", "gpu.Device.NewEngine", "gpu.Device.Close", "gpu.ErrLost"}
	return !strings.HasPrefix(name, "gpu.") || slices.Contains(ofGPU, name)
}

func TestTheReleasedAPIIsKept(t *testing.T) {
	listing, err := goTool(append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"},
		publicPackages...)...)
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for _, path := range publicPackages {
		loaded, err := loader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, loaded)
	}
	promised := slices.DeleteFunc(apiFacts(packages...), func(fact string) bool { return !isPromised(fact) })
	checkPins(t, "api.txt", promised)
}

// sample is two packages. The first, which the second imports, is internal.
const sample = `package inner
type Secret struct{}
type Moved struct{ Across int }
---
package sample
import "gpulife/internal/inner"
const Limit = 5
var Default Box
type Kind int
type Spot struct{ Across int }
type Box struct{ Width int; hidden bool; Own inner.Secret }
func (b Box) Area() int { return 0 }
type Reader interface{ Read(at Spot) error }
func Open(name string, each func(x int)) {}
func Helper(inner.Secret) {}
`

// onePackage imports the same package by any path.
type onePackage struct{ *types.Package }

func (p onePackage) Import(string) (*types.Package, error) { return p.Package, nil }

func TestTheAPICheckNoticesChanges(t *testing.T) {
	compile := func(source string, imported *types.Package, folder string) *types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "sample.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		config := types.Config{Importer: onePackage{imported}}
		compiled, err := config.Check(folder+file.Name.Name, files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return compiled
	}
	factsOf := func(source string) []string {
		internal, public, _ := strings.Cut(source, "---")
		return apiFacts(compile(public, compile(internal, nil, "gpulife/internal/"), "gpulife/"))
	}
	checkEdits(t, sample, factsOf, []edit{
		{"func Open", "func open", "sample.Open"},
		{"name string", "name []byte", "sample.Open"},
		{"x int", "x int64", "sample.Open"},
		{"Limit = 5", "Limit = 6", "sample.Limit"},
		{"var Default Box", "", "sample.Default"},
		{"Kind int", "Kind uint8", "sample.Kind"},
		{"Width int;", "", "sample.Box.Width"},
		{"Width int;", "Width int64;", "sample.Box.Width"},
		{"hidden bool", "hidden []bool", "sample.Box is comparable"},
		{"Area", "area", "sample.Box.Area"},
		{"(b Box)", "(b *Box)", "sample.Box.Area"},
		{"Spot) error", "Spot) error; Close()", "sample.Reader has only"},
		{"Spot) error", "Spot) error; seal()", "sample.Reader has only"},
		{"Helper(inner.Secret)", "Helper(inner.Secret, int)", "sample.Helper"},
		{"Own inner.Secret", "", "sample.Box.Own"},

		{"Width int;", "Width, Height int;", ""},
		{"type Kind int", "type Kind int; func (Kind) New() {}; func New() {}", ""},
		{"name string, each func(x int)", "path string, visit func(y int)", ""},
		{"hidden bool", "other int", ""},
		{"inner", "elsewhere", ""},
		{"Secret", "Renamed", ""},
		{"type Spot struct{ Across int }", "type Spot = inner.Moved", ""},
	})
}
