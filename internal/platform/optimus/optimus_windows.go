//go:build cgo

// Package optimus asks for the discrete GPU of a Windows laptop that has two.
// NVIDIA's and AMD's drivers look for these symbols among the program's exports,
// so importing the package is all that is needed.
package optimus

/*
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
