package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gpulife/internal/cells/raster"
	"gpulife/internal/cells/snapshot"
	"gpulife/internal/platform/atomicfile"
)

// signatureBytes is how much of a file tells what kind it is.
const signatureBytes = 512

// Open reads the file with the given path. If there is none, the source may be
// a name from the [Library], an apgcode, or one of apgsearch's soups, written
// soup:ROOT:NUMBER or soup:ROOT:NUMBER:SYMMETRY. Close the pattern after use.
func Open(source string) (*Pattern, error) { return Options{}.Open(source) }

// Options change how a pattern is read.
type Options struct {
	// Rule, as [RuleSearch.Parse] takes it, stands in for a rule file that cannot be found,
	// and is the rule of cells that have more than two states and name none.
	Rule string
	// Folder is where [Options.Read] looks for rule files first, as Open does beside the file.
	Folder string
}

// Open is the function [Open] with the options.
func (o Options) Open(source string) (*Pattern, error) {
	stat, statErr := os.Stat(source)
	if statErr == nil && !stat.IsDir() {
		return o.openFile(source, stat)
	}
	if entry, ok := builtInNamed(source); ok {
		return entry.open()
	}
	name := cleanLine(source)
	switch {
	case isSoup(source):
		return openSoup(source)
	case apgcodeStart.MatchString(source) && !strings.ContainsAny(source, `./\`):
		return Read(strings.NewReader(source), source)
	case statErr == nil:
		return nil, fmt.Errorf("%s: %w", name, notPattern("it is a folder"))
	case errors.Is(statErr, fs.ErrNotExist):
		return nil, missingError{name}
	}
	return nil, named(name, statErr)
}

type missingError struct{ name string }

func (e missingError) Error() string {
	return fmt.Sprintf("there is no file or built-in pattern named %q%s", e.name, suggestBuiltIn(e.name))
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

func (o Options) openFile(path string, stat fs.FileInfo) (*Pattern, error) {
	p := &Pattern{name: cleanLine(path), stat: stat, options: o, rules: RuleSearch{Folder: filepath.Dir(path)}}
	file, err := atomicfile.Open(path)
	if err != nil {
		return nil, named(p.name, err)
	}
	// Snapshots and zips are read out of order, which only a regular file allows.
	regular := stat.Mode().IsRegular()
	head := bufio.NewReader(io.NewSectionReader(file, 0, stat.Size()))
	if regular && startsSnapshot(head) {
		p.closer = file
		return p.result(p.readSnapshot(file))
	}
	defer func() { _ = file.Close() }()
	if regular && startsZip(head) {
		p.file.Bytes = stat.Size()
		return p.result(p.readZip(file, stat.Size()))
	}
	return p.result(p.read(file))
}

// Read reads a pattern in any format, and has finished with the reader when it
// returns. The name is for messages. Close the pattern after use.
//
// A large snapshot is copied to a temporary file, which [Open] avoids.
func Read(r io.Reader, name string) (*Pattern, error) { return Options{}.Read(r, name) }

// Read is the function [Read] with the options.
func (o Options) Read(r io.Reader, name string) (*Pattern, error) {
	p := &Pattern{name: cleanLine(name), options: o, rules: RuleSearch{Folder: o.Folder}}
	if file, ok := r.(*os.File); ok {
		// Without it, IsFrom is false of every path.
		p.stat, _ = file.Stat()
	}
	return p.result(p.read(r))
}

// result ends the reading of a pattern, with the error that the reader gave.
func (p *Pattern) result(err error) (*Pattern, error) {
	if err != nil {
		_ = p.Close()
		return nil, named(p.name, err)
	}
	if p.image != nil {
		p.leaveUnread("the picture")
	}
	if isTooLong(p.Name) || isTooLong(p.Author) {
		p.warn("the name or author was cut to %d bytes", maxLineBytes)
		p.leaveUnread("the rest of its long name or author")
	}
	p.Info = p.cleaned()
	return p, nil
}

// named makes an error name its file exactly once.
func named(name string, err error) error {
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		syntax.File = name
		return syntax
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok && cleanLine(path.Path) == name {
		err = path.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (p *Pattern) read(r io.Reader) error {
	p.file.Source = r
	input := bufio.NewReader(&p.file)
	head, err := input.Peek(signatureBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if startsZip(input) {
		return p.readZipStream(input)
	}
	if !bytes.HasPrefix(head, []byte(gzipMagic)) {
		return p.readUnpacked(input)
	}
	unpacked, err := newGzipReader(input)
	if err != nil {
		return err
	}
	content := bufio.NewReader(unpacked)
	unpacked.unlimited = raster.IsUnpacked(content)
	return p.readToChecksum(content)
}

// readToChecksum reads on past the pattern's end, to where gzip and zip check the data.
func (p *Pattern) readToChecksum(unpacked io.Reader) error {
	input := bufio.NewReader(unpacked)
	if err := p.readUnpacked(input); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, input)
	return err
}

func (p *Pattern) readUnpacked(input *bufio.Reader) error {
	head, err := input.Peek(signatureBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case startsSnapshot(input):
		return p.readSnapshotStream(input)
	case raster.IsUnpacked(input), raster.IsImage(input):
		return p.readRaster(input)
	}
	if kind := foreignKind(head); kind != "" {
		return notPattern("it is " + kind)
	}
	return p.readText(input)
}

// startsSnapshot is also true of one that is cut off inside its signature.
func startsSnapshot(input *bufio.Reader) bool {
	head, _ := input.Peek(len(snapshot.Magic))
	return len(head) > 1 && strings.HasPrefix(snapshot.Magic, string(head))
}
