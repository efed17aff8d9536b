package catalog

import (
	"path/filepath"
	"slices"

	"gpulife/internal/platform/configdir"
)

const mostRecent = 20

// Places are the files and the folder that the user has used. They are a
// convenience, so a record of them that cannot be read or written is ignored.
type Places struct {
	// Folder is empty until the user chooses one.
	Folder string `json:"folder"`
	// Recent are absolute paths, newest first.
	Recent []string `json:"recent"`
}

// Use puts a file first among the recent ones.
func (p *Places) Use(path string) {
	if path, err := filepath.Abs(path); err == nil {
		others := slices.DeleteFunc(slices.Clone(p.Recent), func(other string) bool { return other == path })
		p.Recent = append([]string{path}, others[:min(len(others), mostRecent-1)]...)
	}
}

const placesFile = "places.json"

// LoadPlaces returns the places on record.
func LoadPlaces() Places {
	stored := configdir.Load(placesFile, Places{})
	stored.Recent = stored.Recent[:min(len(stored.Recent), mostRecent)]
	return stored
}

// ChangePlaces reads the record anew, so that it keeps what other windows have added.
func ChangePlaces(change func(*Places)) {
	places := LoadPlaces()
	change(&places)
	_, _ = configdir.Save(placesFile, places) // they are only a convenience
}
