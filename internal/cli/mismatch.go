package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"gpulife/internal/headless/verify"
	"gpulife/internal/machine"
)

// explainCase is explainMismatch for an error of the suite.
func explainCase(err error, device string) error {
	failed, ok := errors.AsType[verify.CaseError](err)
	if !ok {
		return err
	}
	return explainMismatch(err, failed.Backend, device, caseArguments(failed.Case))
}

// caseArguments are the flags that start the same soup, or else the same suite.
func caseArguments(c verify.Case) []string {
	if c.Mixed {
		return []string{"--seed", strconv.FormatUint(c.Soup.Seed, 10), "--time", "5m"}
	}
	universe := c.Config.Universe
	arguments := []string{"--rule", c.Config.Rule.String() + universe.Suffix()}
	if !universe.Finite() {
		arguments = append(arguments, "--size", fmt.Sprintf("%dx%d", c.SoupArea.Width, c.SoupArea.Height))
	}
	if universe.Suffix() == "" {
		arguments = append(arguments, "--edges", infiniteEdges)
	}
	return append(arguments, soupArguments(c.Soup)...)
}

// mismatch is a verify.Mismatch with what a bug report needs.
type mismatch struct {
	Generation int64     `json:"generation"`
	Cell       *[2]int64 `json:"cell"`
	Command    string    `json:"command"`
	// Against names the engine that disagreed.
	Against string `json:"against"`

	text string
}

func (m *mismatch) Error() string { return m.text }

// explainMismatch adds the device, and a command that repeats the mismatch. It
// leaves other errors as they are. The device is the value of --device, or empty.
func explainMismatch(err error, b machine.Backend, device string, startArguments []string) error {
	found, ok := errors.AsType[*verify.Mismatch](err)
	if !ok {
		return err
	}
	if found.OnHash {
		b = b.NamedHash()
	}
	words := append([]string{"gpulife", "verify"}, startArguments...)
	if failed, inSuite := errors.AsType[verify.CaseError](err); !inSuite || !failed.Case.Mixed {
		words = append(words, "--gens", strconv.FormatInt(found.Steps, 10))
	}
	words = append(words, "--engine", b.Engine)
	if b.Kernel() != "" {
		words = append(words, "--kernel", b.Kernel())
	}
	if device != "" && b.Engine == machine.GPU {
		words = append(words, "--device", device)
	}
	m := &mismatch{Generation: found.Generation, Command: shellLine(words), Against: machine.Ref}
	if found.BySecond {
		m.Against = machine.CPU
	}
	if found.Cell != nil {
		m.Cell = &[2]int64{found.Cell.X, found.Cell.Y}
	}
	m.text = fmt.Sprintf("%v\nengine: %s, on %s\nrepeat: %s", err, b.Engine, b.DeviceName, m.Command)
	return m
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
