package atomicfile

import (
	"os"
	"testing"
	"time"
)

func TestAFileThatAnotherProgramHoldsIsWaitedForAndNeverLost(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("file", text("old")))
	held, err := os.Open("file")
	check(t, err)
	if err := Write("file", text("new")); !isBusy(err) {
		t.Errorf("got %v", err)
	}
	expect(t, "file", "old", 1)

	time.AfterFunc(5*busyPause, func() { _ = held.Close() })
	check(t, Write("file", text("new")))
	expect(t, "file", "new", 1)
}

func TestTheOldFileReturnsIfTheNewCannotTakeItsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("file", text("old")))
	if err := renameInTwoSteps("missing", "file"); err == nil {
		t.Error("a missing file was renamed")
	}
	expect(t, "file", "old", 1)
}
