package search

import (
	"crypto/md5"
	"fmt"
	"strings"
)

// Haul returns the census in apgsearch's format. The root and version must each be one line.
func (c *Census) Haul(version string) string {
	var text strings.Builder
	rule := strings.ToLower(strings.ReplaceAll(c.Rule.String(), "/", ""))
	fmt.Fprintf(&text, "@VERSION %s\n@MD5 %x\n@ROOT %s\n", version, md5.Sum([]byte(c.Root)), c.Root)
	fmt.Fprintf(&text, "@RULE %s\n@SYMMETRY %s\n", rule, c.Symmetry)
	fmt.Fprintf(&text, "@NUM_SOUPS %d\n@NUM_OBJECTS %d\n\n@CENSUS TABLE\n", c.Soups, c.Objects())
	kinds := c.Kinds()
	for _, kind := range kinds {
		fmt.Fprintln(&text, kind.Code, kind.Count)
	}
	text.WriteString("\n@SAMPLE_SOUPIDS\n")
	for _, kind := range kinds {
		text.WriteString(kind.Code)
		for _, soup := range kind.Samples {
			fmt.Fprintf(&text, " %d", soup)
		}
		text.WriteString("\n")
	}
	return text.String()
}
