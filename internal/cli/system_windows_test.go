package cli

import (
	"fmt"
	"os"
	"os/signal"

	"golang.org/x/sys/windows"
)

const (
	programExtension = ".exe"
	configVariable   = "AppData"
	killedStatus     = 1
)

// Ctrl+C goes to every process of a console, so the tests take one of their own, and ignore it.
func init() {
	kernel32 := windows.NewLazySystemDLL("kernel32.dll")
	_, _, _ = kernel32.NewProc("FreeConsole").Call() // there may be none
	if made, _, err := kernel32.NewProc("AllocConsole").Call(); made == 0 {
		panic(fmt.Errorf("cannot make a console: %w", err))
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
}

// interrupt is not for parallel tests.
func (*process) interrupt() error { return windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0) }
