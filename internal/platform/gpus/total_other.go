//go:build !windows

package gpus

// TotalVideoMemory is zero on this system, where the drivers of cards report what is free.
func TotalVideoMemory(string) int64 { return 0 }
