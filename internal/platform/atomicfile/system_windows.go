package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// A virus scanner or an indexer holds a new file for a moment.
const (
	busyPatience = 2 * time.Second
	busyPause    = 20 * time.Millisecond
)

func open(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(
		name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

func createScratch(path string) (*os.File, error) {
	return os.OpenFile(path, scratchFlags|windows.FILE_FLAG_DELETE_ON_CLOSE, scratchMode)
}

func isBusy(err error) bool {
	return errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

func whileBusy(attempt func() error) error {
	for deadline := time.Now().Add(busyPatience); ; time.Sleep(busyPause) {
		if err := attempt(); !isBusy(err) || time.Now().After(deadline) {
			return err
		}
	}
}

func rename(from, to string) error {
	return whileBusy(func() error {
		err := os.Rename(from, to)
		if !isBusy(err) {
			return err
		}
		if existing, statErr := os.Lstat(to); statErr != nil || !existing.Mode().IsRegular() {
			return err
		}
		if err := renameInFolder(from, to); err == nil {
			return nil
		}
		return renameInTwoSteps(from, to)
	})
}

// renameInFolder replaces an open file in one step, which NTFS can do. Only os.Root asks for that.
func renameInFolder(from, to string) error {
	if filepath.Dir(from) != filepath.Dir(to) {
		return errors.ErrUnsupported
	}
	folder, err := os.OpenRoot(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // it holds no data
	return folder.Rename(filepath.Base(from), filepath.Base(to))
}

// renameInTwoSteps is for FAT, network shares and Wine, where an open file can be moved but
// not replaced. A crash between the steps leaves both files whole, under temporary names.
func renameInTwoSteps(from, to string) error {
	aside := filepath.Join(filepath.Dir(to), TemporaryName(".old"))
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	err := os.Rename(from, to)
	if err == nil {
		_ = os.Remove(aside) // it goes when its last reader closes it
		return nil
	}
	if whileBusy(func() error { return os.Rename(aside, to) }) != nil {
		return fmt.Errorf("%s; the old content is now in %s", err.Error(), aside)
	}
	return err
}

func diskBytes(folder string) (free, total uint64, err error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, &total, nil)
	}
	return free, total, err
}
