//go:build cgo

package egl

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"
)

// workerName is inherited by the threads that a driver starts and leaves unnamed.
const workerName = "gpulife-shader"

// withSpreadWorkers starts a software driver, and gives each of its shader
// threads a core of its own. Woken together every few milliseconds, they can
// otherwise sit on one core for seconds while another idles. It changes nothing
// unless it finds exactly one thread for each core, and any failure only leaves
// them where they were.
func withSpreadWorkers(startDriver func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const ownName = "/proc/thread-self/comm"
	name, err := os.ReadFile(ownName)
	if err != nil || os.WriteFile(ownName, []byte(workerName), 0) != nil {
		startDriver()
		return
	}
	startDriver()
	_ = os.WriteFile(ownName, name[:len(name)-1], 0)

	var allowed unix.CPUSet
	workers := threadsNamed(workerName)
	if unix.SchedGetaffinity(0, &allowed) != nil || len(workers) != allowed.Count() {
		return
	}
	for core := 0; len(workers) > 0; core++ {
		if allowed.IsSet(core) {
			var only unix.CPUSet
			only.Set(core)
			_ = unix.SchedSetaffinity(workers[0], &only)
			workers = workers[1:]
		}
	}
}

func threadsNamed(name string) []int {
	var threads []int
	files, _ := filepath.Glob("/proc/self/task/*/comm") // the pattern is valid
	for _, file := range files {
		found, _ := os.ReadFile(file) // the thread may have ended
		if id, err := strconv.Atoi(filepath.Base(filepath.Dir(file))); err == nil && string(found) == name+"\n" {
			threads = append(threads, id)
		}
	}
	return threads
}
