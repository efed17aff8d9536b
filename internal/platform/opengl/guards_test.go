package opengl

// These tests guard against faults that a software driver hides.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// sourceIn parses the Go files of some folders, other than their tests.
func sourceIn(t *testing.T, folders ...string) (files []*ast.File) {
	t.Helper()
	for _, folder := range folders {
		paths, err := filepath.Glob(folder + "/*.go")
		if err != nil || len(paths) == 0 {
			t.Fatalf("no source in %s: %v", folder, err)
		}
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
	}
	return files
}

// glCall is a call to the gl package.
type glCall struct {
	name, caller, arguments string
}

// glCalls returns the program's calls, in the order written.
func glCalls(t *testing.T) []glCall {
	t.Helper()
	var calls []glCall
	// The import test keeps the gl package to these folders.
	for _, file := range sourceIn(t, ".", "../../../gpu", "../../view/draw") {
		caller := ""
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				caller = node.Name.Name
			case *ast.CallExpr:
				callee, arguments, _ := strings.Cut(types.ExprString(node), "(")
				if function, isGL := strings.CutPrefix(callee, "gl."); isGL {
					calls = append(calls, glCall{function, caller, strings.TrimSuffix(arguments, ")")})
				}
			}
		}
	}
	if len(calls) == 0 {
		t.Fatal("found no GL calls")
	}
	return calls
}

// Package nulldriver checks the barriers of those that keep the ledger.
func TestOnlyTheBaselineDispatchesWithoutTheLedger(t *testing.T) {
	var dispatchers []string
	for _, call := range glCalls(t) {
		if strings.HasPrefix(call.name, "DispatchCompute") {
			dispatchers = append(dispatchers, call.caller)
		}
	}
	// Step is the plain shader's.
	if want := []string{"dispatch", "dispatchListed", "Step"}; !slices.Equal(dispatchers, want) {
		t.Errorf("%v dispatch, want %v", dispatchers, want)
	}
}

// The bindings load later versions' functions too, but insist only on 4.3's.
func TestNoCallIsNewerThanOpenGL43(t *testing.T) {
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/go-gl/gl/v4.3-core/gl").Output()
	if err != nil {
		t.Fatal(err)
	}
	bindings, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "package.go"))
	if err != nil {
		t.Fatal(err)
	}
	optional := map[string]bool{}
	loader := regexp.MustCompile(`getProcAddr\("gl(\w+)"\)\)\n(\tif gp)?`)
	for _, match := range loader.FindAllSubmatch(bindings, -1) {
		optional[string(match[1])] = match[2] == nil
	}
	if !optional["ClearTexImage"] || optional["DispatchCompute"] {
		t.Fatal("cannot tell 4.3's functions from later ones in the bindings")
	}
	for _, call := range glCalls(t) {
		if optional[call.name] && call.caller != "resetError" || call.name == "Finish" {
			t.Errorf("%s calls gl.%s, which OpenGL 4.3 lacks or which can wait for ever", call.caller, call.name)
		}
	}
}

func TestOnePlaceMakesTextures(t *testing.T) {
	makers := []string{"NewTexture", "NewColourTexture", "NewSampleTexture"}
	for _, call := range glCalls(t) {
		makesOne := strings.HasPrefix(call.name, "TexStorage") || strings.HasPrefix(call.name, "TexImage")
		if makesOne && !slices.Contains(makers, call.caller) {
			t.Errorf("%s makes a texture without one of %v, which set the filter", call.caller, makers)
		}
	}
}

// A busy H200 lost the cells of just those grids whose schedule was uploaded after such a call.
func TestNothingClearsABuffer(t *testing.T) {
	for _, call := range glCalls(t) {
		if call.name == "ClearBufferData" || call.name == "ClearBufferSubData" {
			t.Errorf("%s calls gl.%s; give the buffer new storage instead", call.caller, call.name)
		}
	}
}
