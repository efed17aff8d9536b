package pattern

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"gpulife/internal/cells/raster"
	"gpulife/life"
)

const (
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"

	// maxZipInMemory bounds a zip from a stream, which is held whole because its
	// index comes last.
	maxZipInMemory = 64 << 20
)

func startsZip(input *bufio.Reader) bool {
	head, _ := input.Peek(len(zipMagic))
	return string(head) == zipMagic || string(head) == emptyZipMagic
}

func (p *Pattern) readZipStream(input io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(input, maxZipInMemory+1))
	if err != nil {
		return err
	}
	if len(data) > maxZipInMemory {
		return fmt.Errorf("a zip of over %d MiB cannot be read from a stream; give the file's name", maxZipInMemory>>20)
	}
	return p.readZip(bytes.NewReader(data), int64(len(data)))
}

// readZip reads the one pattern in an archive.
func (p *Pattern) readZip(source io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(source, size)
	if err != nil {
		return fmt.Errorf("the zip is damaged or cut short: %w", err)
	}
	files := slices.DeleteFunc(archive.File, isZipClutter)
	files, err = p.takeRuleFiles(files)
	if err != nil {
		return err
	}
	member, err := patternAmong(files)
	if err != nil {
		return err
	}
	p.name = fmt.Sprintf("%s (%.100s)", p.name, cleanLine(member.Name))
	if len(files) > 1 {
		p.warn("the zip's other files were not used")
	}
	if len(files)+len(p.rules.zipped) > 1 {
		p.leaveUnread("the zip's other files")
	}
	content, err := openMember(member)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	input := bufio.NewReader(zipContent{content})
	// The zip package fails if a file is longer than it claims.
	packed, unpacked := int64(min(member.CompressedSize64, uint64(size))), int64(min(member.UncompressedSize64, 1<<62))
	if expandsTooMuch(packed, unpacked) && !raster.IsUnpacked(input) {
		const format = "the zip expands more than %d times; if the file is genuine, unpack it first"
		return fmt.Errorf(format, maxExpansionRatio)
	}
	return p.readToChecksum(input)
}

func openMember(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("the zip needs a password; unpack it first")
	}
	content, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("%w; unpack it first", err)
	}
	return content, nil
}

// takeRuleFiles keeps their text, which may be asked for after the zip is closed, and returns the other files.
func (p *Pattern) takeRuleFiles(files []*zip.File) (others []*zip.File, err error) {
	p.rules.zipped = map[string]string{}
	room := uint64(life.MaxRuleFile)
	for _, file := range files {
		name, isRule := cutRuleExtension(path.Base(file.Name))
		if !isRule {
			others = append(others, file)
			continue
		}
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("the zip has over %d MiB of rule files; unpack it first", life.MaxRuleFile>>20)
		}
		room -= file.UncompressedSize64
		content, err := openMember(file)
		if err != nil {
			return nil, err
		}
		p.rules.zipped[name], err = readRuleText(zipContent{content})
		if err := errors.Join(err, content.Close()); err != nil {
			return nil, err
		}
	}
	return others, nil
}

// zipContent says what a failed read means.
type zipContent struct{ io.Reader }

func (z zipContent) Read(data []byte) (int, error) {
	count, err := z.Reader.Read(data)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the zip is damaged: %w", err)
	}
	return count, err
}

// isZipClutter is true of folders, and of the hidden files that macOS adds.
func isZipClutter(file *zip.File) bool {
	return file.FileInfo().IsDir() || strings.HasPrefix(path.Base(file.Name), ".")
}

// patternAmong goes by extension where there are several files, because a
// README may quote a pattern.
func patternAmong(files []*zip.File) (*zip.File, error) {
	if len(files) == 1 {
		return files[0], nil
	}
	var patterns, rasters []*zip.File
	for _, file := range files {
		extension := path.Ext(strings.TrimSuffix(strings.ToLower(file.Name), ".gz"))
		switch format, ok := formatsByExtension[extension]; {
		case format == PBM || format == NPY:
			rasters = append(rasters, file)
		case ok || extension == ".mcl":
			patterns = append(patterns, file)
		}
	}
	// Beside a pattern file, these are most likely pictures of it.
	if len(patterns) == 0 {
		patterns = rasters
	}
	switch len(patterns) {
	case 0:
		return nil, notPattern("it is a zip with no pattern file in it")
	case 1:
		return patterns[0], nil
	}
	return nil, fmt.Errorf("the zip holds %d patterns, such as %.60q and %.60q; unpack it and choose one",
		len(patterns), patterns[0].Name, patterns[1].Name)
}
