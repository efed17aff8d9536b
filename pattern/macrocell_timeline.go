package pattern

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// timeline is the generations that Golly recorded, each a node of the file.
type timeline struct {
	count int64
	// start and step give each frame's generation. Step is 0 if either is too large.
	start, step int64
	nodes       []int64
}

var (
	framesLine = regexp.MustCompile(`^#FRAMES +(\d{1,9}) +([\d,]+) +(\d+)\^(\d+)$`)
	frameLine  = regexp.MustCompile(`^#FRAME +\d+ +(\d{1,18})$`)
)

// readTimeline reads "#FRAMES count start base^exponent" or "#FRAME number node".
func (m *macrocell) readTimeline(l line) error {
	if fields := framesLine.FindStringSubmatch(string(l.text)); fields != nil {
		m.timeline.count, _ = strconv.ParseInt(fields[1], 10, 64)
		start, err := strconv.ParseInt(strings.ReplaceAll(fields[2], ",", ""), 10, 64)
		base, _ := strconv.ParseFloat(fields[3], 64)
		exponent, _ := strconv.ParseFloat(fields[4], 64)
		if step := math.Pow(base, exponent); err == nil && step < math.MaxInt64 {
			m.timeline.start, m.timeline.step = start, int64(step)
		}
		return nil
	}
	fields := frameLine.FindSubmatch(l.text)
	if fields == nil {
		return l.unexpected("a timeline's line, such as #FRAMES 4 0 2^1 or #FRAME 0 3")
	}
	number, _ := strconv.ParseInt(string(fields[1]), 10, 64)
	if number >= int64(len(m.nodes)) {
		return l.fail(fmt.Errorf("node %d is not among the %d before this line", number, len(m.nodes)-1))
	}
	m.nodes[number].used = true
	m.timeline.nodes = append(m.timeline.nodes, number)
	return nil
}

// rootAt returns the node of the file's own generation. That is the last one,
// unless it was written earlier as a frame.
func (m *macrocell) rootAt(generation int64) node {
	t := m.timeline
	since := generation - t.start
	isFrame := t.step > 0 && since >= 0 && since%t.step == 0 && since/t.step < int64(len(t.nodes))
	last := m.nodes[len(m.nodes)-1]
	// A last node that is no frame is an edit made since.
	if isFrame && last.used {
		return m.nodes[t.nodes[since/t.step]]
	}
	return last
}
