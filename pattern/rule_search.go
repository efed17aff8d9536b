package pattern

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/configdir"
	"gpulife/life"
)

const ruleExtension = ".rule"

var addedRuleFolders atomic.Pointer[[]string]

// SetRuleFolders gives every [RuleSearch] of the program further folders to look in.
func SetRuleFolders(folders ...string) {
	folders = slices.Clone(folders)
	addedRuleFolders.Store(&folders)
}

// RuleSearch finds rules by name. The order is: Own, a pattern's zip, Folder, those of
// [SetRuleFolders], gpulife/rules in the configuration folder, an installed Golly's, and
// the built-in rules. The zero value is for where there is no pattern.
type RuleSearch struct {
	// Own is the rule in use. It counts only if it came from a rule file.
	Own life.Rule
	// Folder is the pattern's, or empty.
	Folder string
	// zipped has the text of a zip's rule files, by name.
	zipped map[string]string
}

// Rules returns the search that starts in the pattern's file.
func (p *Pattern) Rules() RuleSearch {
	search := p.rules
	search.Own = p.Rule
	return search
}

// Parse is [life.ParseRule] for what a user types. That may also be the name of a
// rule file, or a path that ends in .rule, and a grid may follow either.
func (s RuleSearch) Parse(text string) (life.Rule, life.Universe, error) {
	text = strings.TrimSpace(text)
	path, suffix := CutRuleSuffix(text)
	if _, isPath := cutRuleExtension(path); !isPath {
		return s.parseName(text)
	}
	rule, err := openRuleFile(path)
	if err != nil {
		return life.Rule{}, life.Universe{}, err
	}
	_, universe, err := life.ParseRule("Life" + suffix)
	return rule, universe, err
}

// CutRuleSuffix splits what [RuleSearch.Parse] takes before its grid, such as ":T64,64".
func CutRuleSuffix(text string) (rule, suffix string) {
	// A path may have colons of its own.
	for end := len(text); end > 0; end = strings.LastIndexByte(text[:end], ':') {
		if _, isPath := cutRuleExtension(text[:end]); isPath {
			return text[:end], text[end:]
		}
	}
	rule, _, _ = strings.Cut(text, ":")
	return rule, text[len(rule):]
}

// missingRule is the error for a name that no place has.
type missingRule struct {
	*life.RuleError
	places []string
}

func (e missingRule) Error() string {
	return fmt.Sprintf("%v (there is no %q in %s)", e.RuleError, e.Name+ruleExtension, strings.Join(e.places, ", "))
}

func (e missingRule) Unwrap() error { return e.RuleError }

// parseName takes no path, so it is safe for text from a file.
func (s RuleSearch) parseName(text string) (life.Rule, life.Universe, error) {
	rule, universe, err := life.ParseRuleWith(text, s.find)
	if fault, ok := errors.AsType[*life.RuleError](err); ok && fault.Name != "" {
		var places []string
		if s.zipped != nil {
			places = append(places, "the zip")
		}
		for _, folder := range s.folders() {
			places = append(places, cleanLine(folder))
		}
		err = missingRule{fault, places}
	}
	return rule, universe, err
}

func (s RuleSearch) find(name string) (rule life.Rule, found bool, err error) {
	if s.Own.Definition() != "" && sameRuleName(s.Own.String(), name) {
		return s.Own, true, nil
	}
	if match, found := matchRuleName(slices.Sorted(maps.Keys(s.zipped)), name); found {
		if rule, err = parseRuleFile(s.zipped[match]); err != nil {
			err = fmt.Errorf("%s in the zip: %w", cleanLine(match+ruleExtension), err)
		}
		return rule, true, err
	}
	// The name is only compared with what a folder lists, so it cannot lead out of it.
	for _, folder := range s.folders() {
		if match, found := matchRuleName(ruleFilesIn(folder), name+ruleExtension); found {
			rule, err = openRuleFile(filepath.Join(folder, match))
			return rule, true, err
		}
	}
	return life.Rule{}, false, nil
}

// Names lists the rule files that the search can find, in alphabetical order. It reads none of them.
func (s RuleSearch) Names() []string {
	names := slices.Collect(maps.Keys(s.zipped))
	if s.Own.Definition() != "" {
		names = append(names, s.Own.String())
	}
	for _, folder := range s.folders() {
		for _, file := range ruleFilesIn(folder) {
			name, _ := cutRuleExtension(file)
			names = append(names, name)
		}
	}
	// Such a name could not be typed, or would be read as a spelling.
	names = slices.DeleteFunc(names, func(name string) bool { return !reachesFile(name) })
	slices.SortStableFunc(names, func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
	return slices.CompactFunc(names, strings.EqualFold)
}

func reachesFile(name string) (reached bool) {
	_, _, _ = life.ParseRuleWith(name, func(asked string) (life.Rule, bool, error) {
		reached = asked == name
		return life.Rule{}, true, nil
	})
	return reached
}

func (s RuleSearch) folders() (folders []string) {
	if s.Folder != "" {
		folders = append(folders, s.Folder)
	}
	if added := addedRuleFolders.Load(); added != nil {
		folders = append(folders, *added...)
	}
	if own, err := configdir.Path("rules"); err == nil {
		folders = append(folders, own)
	}
	return append(folders, gollyRuleFolders()...)
}

// gollyRuleFolders returns those that exist: the user's own, and then those that came with Golly.
func gollyRuleFolders() []string {
	var folders []string
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".golly", "Rules"))
	}
	if configuration, err := os.UserConfigDir(); err == nil {
		folders = append(folders, filepath.Join(configuration, "Golly", "Rules"))
	}
	for _, program := range []string{"golly", "bgolly"} {
		if path, err := exec.LookPath(program); err == nil {
			folders = append(folders, filepath.Join(filepath.Dir(path), "Rules"))
		}
	}
	folders = append(slices.Compact(folders), "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
	return slices.DeleteFunc(folders, func(folder string) bool {
		_, err := os.Stat(folder)
		return err != nil
	})
}

func ruleFilesIn(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no rules
	for _, entry := range entries {
		if _, isRule := cutRuleExtension(entry.Name()); !isRule {
			continue
		}
		// Opening a pipe would wait for ever.
		if stat, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil && stat.Mode().IsRegular() {
			files = append(files, entry.Name())
		}
	}
	return files
}

func cutRuleExtension(file string) (name string, found bool) {
	end := max(len(file)-len(ruleExtension), 0)
	return file[:end], strings.EqualFold(file[end:], ruleExtension)
}

// sameRuleName ignores case, as Golly does on most systems, and takes a slash for the underscore that stands for it.
func sameRuleName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "/", "_"), strings.ReplaceAll(b, "/", "_"))
}

// matchRuleName prefers the exact spelling.
func matchRuleName(names []string, wanted string) (match string, found bool) {
	for _, name := range names {
		if name == wanted || !found && sameRuleName(name, wanted) {
			match, found = name, true
		}
	}
	return match, found
}

func openRuleFile(path string) (life.Rule, error) {
	file, err := atomicfile.Open(path)
	if err != nil {
		return life.Rule{}, named(cleanLine(path), err)
	}
	defer func() { _ = file.Close() }()
	text, err := readRuleText(file)
	if err != nil {
		return life.Rule{}, named(cleanLine(path), err)
	}
	rule, err := parseRuleFile(text)
	if err != nil {
		return life.Rule{}, named(cleanLine(path), err)
	}
	return rule, nil
}
