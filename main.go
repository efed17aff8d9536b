// Gpulife is Conway's Game of Life on an OpenGL compute shader. Run it with
// --help for its commands.
package main

import (
	"os"
	"runtime"

	"gpulife/internal/cli"
)

// GLFW works only on the thread that the process started on.
func init() { runtime.LockOSThread() }

func main() { os.Exit(cli.Main(os.Args[1:])) }
