package opengl

// Mesa held to OpenGL 3.3 still answers later calls. macOS does not.

import (
	"go/ast"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// NamesOfOpenGL33 reads the functions and constants from the standard's own header, which libgl-dev installs.
func NamesOfOpenGL33(t *testing.T) map[string]bool {
	t.Helper()
	header, err := os.ReadFile("/usr/include/GL/glcorearb.h")
	if err != nil {
		t.Fatal(err)
	}
	upTo33, _, _ := strings.Cut(string(header), "#endif /* GL_VERSION_3_3 */")
	names := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?:#define GL_|APIENTRY gl)(\w+)`).FindAllStringSubmatch(upTo33, -1) {
		names[match[1]] = true
	}
	if !names["GenSamplers"] || !names["RG16"] || names["TexStorage2D"] || names["SHADER_STORAGE_BUFFER"] {
		t.Fatal("cannot tell 3.3's names from later ones in the header")
	}
	return names
}

// declarationsIn returns a folder's declarations. Functions and methods are by name, and the rest under "".
func declarationsIn(t *testing.T, folder string) map[string][]ast.Decl {
	t.Helper()
	declarations := map[string][]ast.Decl{}
	for _, file := range sourceIn(t, folder) {
		for _, declaration := range file.Decls {
			name := ""
			if function, ok := declaration.(*ast.FuncDecl); ok {
				name = function.Name.Name
			}
			declarations[name] = append(declarations[name], declaration)
		}
	}
	return declarations
}

// namesUsedInDrawing returns what package draw takes from the gl package, itself or
// through this one. It follows every function of this package whose name it meets.
func namesUsedInDrawing(t *testing.T) map[string]bool {
	t.Helper()
	unvisited, used := declarationsIn(t, "."), map[string]bool{}
	queue := slices.Clone(unvisited["NewDrawingThread"])
	for _, declarations := range declarationsIn(t, "../../view/draw") {
		queue = append(queue, declarations...)
	}
	for i := 0; i < len(queue); i++ {
		for node := range ast.Preorder(queue[i]) {
			switch node := node.(type) {
			case *ast.Ident:
				queue = append(queue, unvisited[node.Name]...)
				delete(unvisited, node.Name)
			case *ast.SelectorExpr:
				if owner, ok := node.X.(*ast.Ident); ok && owner.Name == "gl" {
					used[node.Sel.Name] = true
				}
			}
		}
	}
	return used
}

func TestDrawingKeepsToOpenGL33(t *testing.T) {
	allowed, used := NamesOfOpenGL33(t), namesUsedInDrawing(t)
	if !used["DrawArrays"] || !used["GenSamplers"] || !used["ClientWaitSync"] {
		t.Fatalf("some of drawing's calls were not found among %v", used)
	}
	// These are the bindings' own helpers, and what is used only if the driver reports resets.
	others := []string{"InitWithProcAddrFunc", "GoStr", "Str", "Strs", "GetGraphicsResetStatusARB", "CONTEXT_LOST"}
	for name := range used {
		if !allowed[name] && !slices.Contains(others, name) {
			t.Errorf("drawing uses gl.%s, which OpenGL 3.3 lacks", name)
		}
	}
}
