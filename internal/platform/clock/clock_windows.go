package clock

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32          = windows.NewLazySystemDLL("kernel32.dll")
	counter           = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond    = query(kernel32.NewProc("QueryPerformanceFrequency"))
	origin, firstTick = time.Now(), query(counter)
)

func now() time.Time { return origin.Add(durationOf(query(counter)-firstTick, ticksPerSecond)) }

func query(function *windows.LazyProc) (value int64) {
	_, _, _ = function.Call(uintptr(unsafe.Pointer(&value))) // neither can fail since Windows XP
	return value
}

// durationOf converts a counter's ticks. Multiplying first would overflow within minutes.
func durationOf(ticks, perSecond int64) time.Duration {
	seconds, rest := time.Duration(ticks/perSecond), time.Duration(ticks%perSecond)
	return seconds*time.Second + rest*time.Second/time.Duration(perSecond)
}
