package search

import (
	"cmp"
	"crypto/md5"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/cells/apgsoup"
)

// rankingMark follows the version, since apgsearch's format has no other place for the longest-lived soups.
// After it come the first soup that was ranked, and SOUP:LIFESPAN for each of the longest-lived.
const rankingMark = " longest-lived-from "

// transposedMark follows the version too. A C2_2 haul of ours without it holds the soups of C2_2l.
const transposedMark = " transposed"

func (j Job) describeLayout() string {
	if (apgsoup.ID{Root: j.Root, Symmetry: j.Symmetry}).Transposed() {
		return transposedMark
	}
	return ""
}

const countsTitle, samplesTitle = "\n@CENSUS TABLE", "\n@SAMPLE_SOUPIDS"

func (j Job) haulRule() string { return strings.ToLower(strings.ReplaceAll(j.Rule.String(), "/", "")) }

// Haul returns the census in apgsearch's format. The root and version must each be one line.
func (c *Census) Haul(version string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "@VERSION %s\n@MD5 %x\n@ROOT %s\n", version, md5.Sum([]byte(c.Root)), c.Root)
	fmt.Fprintf(&text, "@RULE %s\n@SYMMETRY %s\n", c.haulRule(), c.Symmetry)
	fmt.Fprintf(&text, "@NUM_SOUPS %d\n@NUM_OBJECTS %d\n%s\n", c.Soups, c.Objects(), countsTitle)
	kinds := c.Kinds()
	for _, kind := range kinds {
		fmt.Fprintln(&text, kind.Code, kind.Count)
	}
	text.WriteString(samplesTitle + "\n")
	for _, kind := range kinds {
		text.WriteString(kind.Code)
		for _, soup := range kind.Samples {
			fmt.Fprintf(&text, " %d", soup)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// describeRanking is empty while some lifespans are not yet exact.
func (c *Census) describeRanking() string {
	if len(c.ranking.candidates) > 0 {
		return ""
	}
	text := rankingMark + strconv.FormatInt(c.RankedFrom, 10)
	for _, l := range c.ranking.longest {
		text += fmt.Sprintf(" %d:%d", l.Soup, l.Generations)
	}
	return text
}

// parseHaul reads a census of a job. If the job has no root, it takes the haul's.
func parseHaul(text string, job Job) (*Census, error) {
	head, tables, _ := strings.Cut(strings.TrimPrefix(text, "\ufeff"), countsTitle)
	counts, samples, hasSamples := strings.Cut(tables, samplesTitle)
	fields := map[string]string{}
	for line := range strings.Lines(head) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		fields[name] = value
	}
	root, rule, symmetry := fields["@ROOT"], fields["@RULE"], fields["@SYMMETRY"]
	version := fields["@VERSION"]
	job.Root = cmp.Or(job.Root, root)
	switch {
	case root == "":
		return nil, errors.New("it is not a haul")
	case !hasSamples || !strings.HasSuffix(samples, "\n"):
		return nil, errors.New("it is cut short")
	case root != job.Root || rule != job.haulRule() || symmetry != job.Symmetry.String():
		return nil, fmt.Errorf("it is of another search, with root %q, rule %q and symmetry %q", root, rule, symmetry)
	case strings.HasPrefix(version, "gpulife") && !strings.Contains(version, job.describeLayout()):
		return nil, errors.New("its soups are those of C2_2l, so write that as its @SYMMETRY and as --symmetry")
	}
	c := newCensus(job)
	soups, err := parseNumbers([]string{fields["@NUM_SOUPS"], fields["@NUM_OBJECTS"]})
	if err == nil {
		c.Soups, c.Resumed, c.RankedFrom, c.total.Soups.End = soups[0], soups[0], soups[0], soups[0]
		err = cmp.Or(c.parseKinds(counts, samples), c.parseRanking(version))
	}
	if err == nil && c.Objects() != soups[1] {
		err = errors.New("its counts do not add up to @NUM_OBJECTS")
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return c, nil
}

func (c *Census) parseKinds(countLines, sampleLines string) error {
	counts, countErr := parseTable(countLines)
	samples, sampleErr := parseTable(sampleLines)
	if err := cmp.Or(countErr, sampleErr); err != nil {
		return err
	}
	for code, count := range counts {
		soups := slices.Sorted(slices.Values(samples[code]))
		if len(count) != 1 || len(soups) == 0 || slices.Max(soups) >= c.Soups {
			return fmt.Errorf("%q needs one count, and samples among the soups", code)
		}
		kind := c.total.kind(code, apgcode.Name(c.Rule, code))
		kind.Count, kind.Samples = count[0], soups[:min(len(soups), mostSamples)]
	}
	return nil
}

func (c *Census) parseRanking(version string) error {
	_, list, ranked := strings.Cut(version, rankingMark)
	if !ranked {
		return nil
	}
	numbers, err := parseNumbers(strings.Fields(strings.ReplaceAll(list, ":", " ")))
	if err != nil || len(numbers)%2 == 0 || len(numbers) > 1+2*mostRanked {
		return errors.New("its longest-lived soups cannot be read")
	}
	c.RankedFrom = numbers[0]
	for pair := range slices.Chunk(numbers[1:], 2) {
		c.ranking.longest = append(c.ranking.longest, Lifespan{pair[0], pair[1]})
	}
	return nil
}

// parseTable reads lines that each have a code and numbers.
func parseTable(text string) (table map[string][]int64, err error) {
	table = map[string][]int64{}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if table[words[0]], err = parseNumbers(words[1:]); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func parseNumbers(words []string) (numbers []int64, _ error) {
	for _, word := range words {
		number, err := strconv.ParseUint(word, 10, 63)
		if err != nil {
			return nil, fmt.Errorf("%q is not a count", word)
		}
		numbers = append(numbers, int64(number))
	}
	return numbers, nil
}
