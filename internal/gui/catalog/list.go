// Package catalog finds the user's pattern files, makes previews of them, and
// remembers which were used. Everything here may wait for a disk.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// mostEntries are listed, of the mostLookedAt, so that even a whole disk takes little time and memory.
	mostEntries  = 50_000
	mostLookedAt = 500_000
)

// Entry is a pattern file or a folder.
type Entry struct {
	Path string
	// Name is the path from the folder that was listed.
	Name     string
	IsFolder bool
	Size     int64
	Modified time.Time

	order string
}

// Listing has folders first, and names in the order of their numbers: p30 before p120.
type Listing struct {
	Folder  string
	Entries []Entry
	// Cut says that there was too much to list.
	Cut bool
	Err error
}

// List returns the pattern files and the folders in a folder.
func List(ctx context.Context, folder string) Listing {
	l := lister{Listing: Listing{Folder: folder}}
	l.Entries, l.Err = l.read(ctx, Entry{Path: folder})
	return l.sorted()
}

// ListAll returns the pattern files in a folder and all those below it. It enters
// each once, however many links lead there, and passes over any that it cannot read.
func ListAll(ctx context.Context, folder string) Listing {
	l := lister{Listing: Listing{Folder: folder}}
	entered := map[string]bool{}
	for queue := []Entry{{Path: folder}}; len(queue) > 0 && !l.Cut && ctx.Err() == nil; queue = queue[1:] {
		resolved, err := filepath.EvalSymlinks(queue[0].Path)
		if err != nil { // as on some of Windows's drives
			resolved = queue[0].Path
		}
		if entered[resolved] {
			continue
		}
		entered[resolved] = true
		entries, err := l.read(ctx, queue[0])
		if queue[0].Path == folder {
			l.Err = err
		}
		for _, entry := range entries {
			if entry.IsFolder {
				queue = append(queue, entry)
			} else {
				l.Entries = append(l.Entries, entry)
			}
		}
	}
	return l.sorted()
}

// Existing returns those of some paths that are still files, in their order.
func Existing(paths []string) Listing {
	var listing Listing
	for _, path := range paths {
		if stat, err := os.Stat(path); err == nil && stat.Mode().IsRegular() {
			listing.Entries = append(listing.Entries, entryOf(path, filepath.Base(path), stat))
		}
	}
	return listing
}

func entryOf(path, name string, stat fs.FileInfo) Entry {
	return Entry{Path: path, Name: name, IsFolder: stat.IsDir(), Size: stat.Size(), Modified: stat.ModTime()}
}

type lister struct {
	Listing
	lookedAt, kept int
}

func (l *lister) read(ctx context.Context, folder Entry) (entries []Entry, err error) {
	const batch = 1024
	file, err := openWithoutWaiting(folder.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	for !l.Cut && ctx.Err() == nil {
		found, err := file.ReadDir(batch)
		for _, item := range found {
			l.lookedAt++
			if entry, wanted := wantedEntry(folder, item); wanted {
				entries = append(entries, entry)
				l.kept++
			}
		}
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return entries, err
		}
		l.Cut = l.kept > mostEntries || l.lookedAt > mostLookedAt
	}
	return entries, ctx.Err()
}

// wantedEntry leaves out pipes, devices and broken links, which cannot be opened or would never answer.
func wantedEntry(folder Entry, item fs.DirEntry) (Entry, bool) {
	name := item.Name()
	mayBeFolder := item.IsDir() || item.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
	if strings.HasPrefix(name, ".") || !mayBeFolder && !isPatternName(name) {
		return Entry{}, false
	}
	path := filepath.Join(folder.Path, name)
	stat, err := os.Stat(path)
	if err != nil {
		return Entry{}, false
	}
	wanted := stat.IsDir() || stat.Mode().IsRegular() && isPatternName(name)
	return entryOf(path, filepath.Join(folder.Name, name), stat), wanted
}

func isPatternName(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return slices.Contains(extensions, extension)
}

// extensions are those that Save writes, and those of formats that are only read.
var extensions = []string{".rle", ".cells", ".lif", ".life", ".mc", ".lifesnap", ".pbm", ".npy", ".mcl", ".l", ".zip"}

var digits = regexp.MustCompile(`\d+`)

func (l *lister) sorted() Listing {
	const longestNumber = 20
	padded := func(number string) string { return strings.Repeat("0", max(0, longestNumber-len(number))) + number }
	for i, entry := range l.Entries {
		kind := "1"
		if entry.IsFolder {
			kind = "0"
		}
		l.Entries[i].order = kind + digits.ReplaceAllStringFunc(strings.ToLower(entry.Name), padded)
	}
	slices.SortFunc(l.Entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.order, b.order), strings.Compare(a.Name, b.Name))
	})
	return l.Listing
}
