package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/platform/wholenumber"
	"gpulife/life"
)

// option is a flag's value, and whether the user gave one.
type option[T any] struct {
	value T
	given bool
	parse func(string) (T, error)
	// placeholder stands for the value in the help, and text is the value as typed.
	placeholder, text string
}

// define adds the flag, spelt as in the help: "size WxH".
func (o *option[T]) define(command *cobra.Command, spelling string, parse func(string) (T, error), help string) {
	var name string
	name, o.placeholder, _ = strings.Cut(spelling, " ")
	o.parse = parse
	command.Flags().Var(o, name, help)
}

// or returns the value, or the fallback if none was given.
func (o *option[T]) or(fallback T) T {
	if o.given {
		return o.value
	}
	return fallback
}

func (o *option[T]) Set(text string) (err error) {
	o.value, err = o.parse(strings.TrimSpace(text))
	o.given, o.text = true, text
	return err
}

func (o *option[T]) String() string { return o.text }
func (o *option[T]) Type() string   { return o.placeholder }

// defineChoice adds a flag that takes one of a few words.
func defineChoice(command *cobra.Command, o *option[string], name string, words []string, help string) {
	o.define(command, name+" "+strings.Join(words, "|"), oneOf(words), help)
	complete := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, complete))
}

func oneOf(words []string) func(string) (string, error) {
	return func(text string) (string, error) {
		text = strings.ToLower(text)
		if !slices.Contains(words, text) {
			return "", fmt.Errorf("choose from %s", strings.Join(words, ", "))
		}
		return text, nil
	}
}

func listOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) (list []T, err error) {
		for item := range strings.SplitSeq(text, ",") {
			value, err := parse(strings.TrimSpace(item))
			if err != nil {
				return nil, err
			}
			list = append(list, value)
		}
		return list, nil
	}
}

// between parses a whole number, which may be written as 1e6 or 2^20.
func between(least, most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		number, ok := wholenumber.Parse(text)
		tooLarge := ok && number.Cmp(big.NewInt(most)) > 0
		if ok && !tooLarge && number.Cmp(big.NewInt(least)) >= 0 {
			return number.Int64(), nil
		}
		if most >= life.MaxCoordinate && least >= 0 && !tooLarge {
			return 0, fmt.Errorf("expected a whole number, %d or more", least)
		}
		return 0, fmt.Errorf("expected a whole number from %d to %d", least, most)
	}
}

var (
	parseCount    = grouped(between(0, math.MaxInt64/2))
	parsePositive = grouped(between(1, life.MaxCoordinate))
)

// grouped also takes a number as the summaries print it: 5,206. Sizes do not,
// as 640,480 is more likely a pair.
func grouped(parse func(string) (int64, error)) func(string) (int64, error) {
	return func(text string) (int64, error) { return parse(wholenumber.Ungroup(text)) }
}

type size struct{ width, height int64 }

func sizeUpTo(most int64) func(string) (size, error) {
	return func(text string) (size, error) {
		first, second, both := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
		if !both {
			second = first
		}
		width, widthErr := between(1, most)(strings.TrimSpace(first))
		height, heightErr := between(1, most)(strings.TrimSpace(second))
		if widthErr != nil || heightErr != nil {
			const examples = "640x480, or 512 for a square"
			return size{}, fmt.Errorf("expected a size such as %s, with sides from 1 to %d", examples, most)
		}
		return size{width, height}, nil
	}
}

func parseDensity(text string) (float64, error) {
	number, percent := strings.CutSuffix(text, "%")
	density, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		density /= 100
	}
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, errors.New("expected a density from 0 to 1, such as 0.5, or a percentage such as 50%")
	}
	return density, nil
}

func parseSeed(text string) (uint64, error) {
	seed, ok := wholenumber.Parse(wholenumber.Ungroup(text))
	if !ok || !seed.IsUint64() {
		return 0, fmt.Errorf("expected a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return seed.Uint64(), nil
}

func parseBytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > 1<<62 {
		return 0, errors.New("expected an amount of memory such as 2GiB or 500MB")
	}
	return int64(bytes), nil
}

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, errors.New("expected a time with its unit, such as 500ms, 30s or 10m")
	}
	return duration, nil
}

func parseSpeed(text string) (float64, error) {
	if strings.EqualFold(text, "max") {
		return math.Inf(1), nil
	}
	speed, err := strconv.ParseFloat(text, 64)
	if err != nil || !(speed > 0) {
		return 0, errors.New("expected generations per second, above 0, or max")
	}
	return speed, nil
}

func parseScale(text string) (float64, error) {
	above, below, fraction := strings.Cut(text, "/")
	if !fraction {
		below = "1"
	}
	pixels, pixelsErr := strconv.ParseFloat(above, 64)
	cells, cellsErr := strconv.ParseFloat(below, 64)
	if scale := pixels / cells; pixelsErr == nil && cellsErr == nil && scale >= 0x1p-60 && scale <= 1024 {
		return scale, nil
	}
	return 0, errors.New("expected pixels per cell, above 0 and at most 1024, such as 8, 0.5 or 1/16")
}

func parseRegion(text string) (life.Rect, error) {
	numbers, err := listOf(between(-life.MaxCoordinate, life.MaxCoordinate))(text)
	if err != nil || len(numbers) != 4 || numbers[2] < 1 || numbers[3] < 1 {
		return life.Rect{}, errors.New("expected the top-left cell, the width and the height, such as -50,-50,100,100")
	}
	return life.Rect{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}, nil
}

func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("expected a file name")
	}
	return text, nil
}

func pathEndingIn(extension, reason string) func(string) (string, error) {
	return func(text string) (string, error) {
		if !strings.EqualFold(filepath.Ext(text), extension) {
			return "", fmt.Errorf("%s; end its name in %s", reason, extension)
		}
		return text, nil
	}
}
