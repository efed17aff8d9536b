// Package start describes a first generation, and loads it into engines.
package start

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/cluster"
	"gpulife/life"
	"gpulife/pattern"
)

// StandardInput is the Source of a pattern that was piped in.
const StandardInput = "-"

// Start is a first generation: a pattern, a soup, or nothing.
type Start struct {
	// Config overrides the pattern's rule and universe.
	Config life.Config
	// Soup fills SoupArea, unless that is empty.
	Soup     life.Soup
	SoupArea life.Rect
	// Pattern, if not nil, is placed after that.
	Pattern *pattern.Pattern
	// FromImage says that Pattern is the Soup, with its density set by an image.
	FromImage bool
	// Source is the pattern as the user named it.
	Source string
	// File lets other ranks read the pattern for themselves.
	File cluster.File
	// Stamp is that of Source when it was read.
	Stamp Stamp

	// shelved says that Pattern is to be read again.
	shelved bool
}

// NewSeed is short enough to type, and exact in any reader of JSON.
func NewSeed() uint64 { return uint64(rand.Uint32()) }

// SoupArea is the whole of a universe's bounded sides, and the given length,
// centred, along its infinite ones.
func SoupArea(universe life.Universe, width, height int64) life.Rect {
	if universe.Width == 0 {
		universe.Width = width
	}
	if universe.Height == 0 {
		universe.Height = height
	}
	return universe.Bounds()
}

// UseImageAsDensity replaces the Pattern, which is an image, with the Soup that
// follows it over an area.
func (s *Start) UseImageAsDensity(area life.Rect) error {
	soup, err := s.Pattern.ImageSoup(area, s.Soup)
	if err != nil {
		return err
	}
	err = s.Close()
	s.Pattern = soup
	s.FromImage = true
	return err
}

// Seed is nil unless the start is a soup.
func (s *Start) Seed() *uint64 {
	if s.SoupArea.Empty() && !s.FromImage {
		return nil
	}
	return &s.Soup.Seed
}

// NameOf shortens a Source, for messages and titles.
func NameOf(source string) string {
	switch source {
	case StandardInput:
		return "standard input"
	case "":
		return ""
	}
	return filepath.Base(source)
}

// Path is empty unless the pattern is a file in a folder.
func (s *Start) Path() string {
	return StampOf(s.Source).path
}

// NewEngine returns an engine that holds the start.
func (s *Start) NewEngine(ctx context.Context, newEmpty func(life.Config) (life.Engine, error)) (life.Engine, error) {
	engine, err := newEmpty(s.Config)
	if err != nil {
		return nil, err
	}
	if err := s.Load(ctx, engine); err != nil {
		return nil, errors.Join(err, engine.Close())
	}
	return engine, nil
}

// Load puts the start in place of whatever the engine holds.
func (s *Start) Load(ctx context.Context, engine life.Engine) error {
	if err := s.unshelve(); err != nil {
		return err
	}
	if err := engine.Fill(ctx, engine.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	engine.SetGeneration(0)
	if err := engine.Fill(ctx, s.SoupArea, s.Soup); err != nil || s.Pattern == nil {
		return err
	}
	err := s.place(ctx, engine)
	if _, named := errors.AsType[namedError](err); err == nil || named {
		return err
	}
	return fmt.Errorf("%s: %w", NameOf(s.Source), err)
}

// namedError is an error of package pattern whose message has the file's name.
type namedError interface {
	error
	FileName() string
}

// placer is an engine that can read a pattern's file faster than it can be sent the cells.
type placer interface {
	Place(ctx context.Context, p *pattern.Pattern, source cluster.File) error
}

func (s *Start) place(ctx context.Context, engine life.Engine) error {
	if direct, ok := ability.Find[placer](engine); ok {
		return direct.Place(ctx, s.Pattern, s.File)
	}
	return s.Pattern.Place(ctx, engine)
}

// Close releases the pattern's cells. It may be called again.
func (s *Start) Close() error {
	if s.Pattern == nil {
		return nil
	}
	opened := s.Pattern
	s.Pattern = nil
	return opened.Close()
}
