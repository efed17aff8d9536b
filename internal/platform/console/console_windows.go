package console

import (
	"io"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// mostLines keeps the dialog on the screen. The error is the last thing printed.
const mostLines = 20

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
	freeConsole           = kernel32.NewProc("FreeConsole")
)

// IsOwn reports whether all output goes to a console that will close when this process ends.
// It is false under a shell, and when a script or another program takes the output.
func IsOwn() bool {
	var processes [2]uint32
	count, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes)))
	return count == 1 && term.IsTerminal(int(os.Stdout.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

// Leave closes the console, runs the program and returns its exit status.
// If that is not 0, a dialog shows what the program wrote to os.Stderr.
func Leave(title string, program func() int) int {
	nowhere, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return program()
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return program()
	}
	// The console's handles close with it, and their numbers may be given to files.
	redirect(&os.Stdin, windows.STD_INPUT_HANDLE, nowhere)
	redirect(&os.Stdout, windows.STD_OUTPUT_HANDLE, nowhere)
	redirect(&os.Stderr, windows.STD_ERROR_HANDLE, nowhere)
	_, _, _ = freeConsole.Call() // at worst the console stays

	os.Stderr = writer
	printed := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(reader) // a part is still worth showing
		printed <- text
	}()
	status := program()
	_ = writer.Close() // it holds no data
	if status != 0 {
		showError(title, string(<-printed))
	}
	return status
}

func redirect(stream **os.File, handle uint32, to *os.File) {
	_ = (*stream).Close() // or the garbage collector would, when its number is another file's
	*stream = to
	_ = windows.SetStdHandle(handle, windows.Handle(to.Fd())) // only a crash report uses it
}

func showError(title, text string) {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\x00", "")), "\n")
	text = strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
	const style = windows.MB_OK | windows.MB_ICONERROR | windows.MB_SETFOREGROUND
	// There is nowhere else to report a failure.
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr(title), style)
}
