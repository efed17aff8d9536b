package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gpulife/life"
)

// mcellFile holds the lines of a file from Mirek's Cellebration, by their tags.
type mcellFile struct {
	game, rule, gollyRule, board, wrap line
	body                               []line
	bodyBytes                          int64
}

// mcellLineBytes is the memory that a line of the body takes beyond its text.
const mcellLineBytes = 96

var mcellBoard = regexp.MustCompile(`^(\d+) *[xX] *(\d+)$`)

func (d *decoder) mcell() (store, error) {
	var file mcellFile
	err := d.eachLine('#', func(l line) error {
		d.sortMCellLine(l, &file)
		if err := d.in.meter.CheckMemory(file.bodyBytes); err != nil {
			return l.fail(err)
		}
		return nil
	}, func(l line) error {
		if len(l.text) == 0 {
			return nil
		}
		return l.unexpected("an MCell line, which starts with '#'")
	})
	if err != nil {
		return nil, err
	}
	d.leaveUnread("MCell's own settings")
	if err := d.readMCellRule(file); err != nil {
		return nil, err
	}
	if err := d.readMCellBoard(file); err != nil {
		return nil, err
	}
	origin, err := d.mcellOrigin(file.body)
	if err != nil {
		return nil, err
	}
	cells := d.newRows().cells
	return cells, eachMCellRun(file.body, origin, func(x, y, length int64, state int) error {
		// Under two states, a higher one is only a live cell's age.
		if state >= d.Rule.States() {
			state = 1
			if d.Rule.States() > 2 {
				d.warnOnce("cells in states that the rule lacks were given state 1, as in MCell")
			}
		}
		return cells.AddStates(x, y, length, uint8(state))
	})
}

func (d *decoder) sortMCellLine(l line, file *mcellFile) {
	tag, rest := l.cutField()
	switch strings.ToUpper(tag.String()) {
	case "#GAME":
		file.game = rest
	case "#RULE":
		// Only the rules that we lack are long enough to go on in a second line.
		if file.rule.number == 0 {
			file.rule = rest
		}
	case "#GOLLY":
		file.gollyRule = rest
	case "#BOARD":
		file.board = rest
	case "#WRAP":
		file.wrap = rest
	case "#L":
		d.refundComment(l)
		file.body = append(file.body, rest)
		file.bodyBytes += int64(len(l.text)) + mcellLineBytes
	case "#D", "#N":
		d.keepComment(l)
	case "#MCELL", "#SPEED", "#CCOLORS", "#COLORING", "#PALETTE":
		// These set only how MCell shows the pattern.
	default:
		if l.hasPrefix("#D") && !l.hasPrefix("#DIV") {
			d.remark(l.from(2))
			return
		}
		d.warnOnce("MCell's diversities (#DIV) and unknown tags have no effect, and were kept as comments")
		d.remark(l.from(1))
	}
}

// mcellFamilies spell their rules as Golly does.
var mcellFamilies = []string{"life", "generations", "larger than life"}

func (d *decoder) readMCellRule(file mcellFile) error {
	game := cmp.Or(file.game.String(), "Life")
	rule := file.gollyRule
	switch {
	case len(rule.text) > 0:
	case !slices.Contains(mcellFamilies, strings.ToLower(game)):
		const format = "the MCell family %.40q is not supported without a #GOLLY line that names a rule; " +
			"Life, Generations and Larger than Life are"
		return file.game.fail(fmt.Errorf(format, game))
	case len(file.rule.text) > 0:
		rule = file.rule
	case strings.EqualFold(game, "Life"):
		return d.settleRule()
	default:
		return file.game.fail(errors.New("no #RULE line gives the rule"))
	}
	if err := d.readRule(rule); err != nil {
		return err
	}
	return d.settleRule()
}

func (d *decoder) readMCellBoard(file mcellFile) error {
	if len(file.board.text) == 0 {
		return nil
	}
	size := mcellBoard.FindSubmatch(file.board.text)
	if size == nil {
		return file.board.unexpected("a size like 60x40")
	}
	kind := 'P'
	switch file.wrap.String() {
	case "1":
		kind = 'T'
	case "0", "":
	default:
		return file.wrap.unexpected("0 or 1")
	}
	_, universe, err := life.ParseRule(fmt.Sprintf("Life:%c%s,%s", kind, size[1], size[2]))
	if err != nil {
		return file.board.fail(err)
	}
	d.Universe = universe
	return nil
}

// mcellOrigin centres the cells on their board, rounding as Golly does.
func (d *decoder) mcellOrigin(body []line) (point, error) {
	if !bounded(d.Universe) {
		return point{}, nil
	}
	var bounds life.Rect
	err := eachMCellRun(body, point{}, func(x, y, length int64, _ int) error {
		bounds = bounds.Union(life.Rect{X: x, Y: y, Width: length, Height: 1})
		return nil
	})
	grid := d.Universe
	return point{(grid.Width-bounds.Width+1)/2 - grid.Width/2, (grid.Height-bounds.Height+1)/2 - grid.Height/2}, err
}

// eachMCellRun visits the runs that are not empty.
func eachMCellRun(body []line, origin point, visit func(x, y, length int64, state int) error) error {
	at := origin
	var count int64
	added := 0
	for _, l := range body {
		for i, c := range l.text {
			length := max(count, 1)
			switch {
			case isDigit(c):
				count = withDigit(count, c)
				if count > maxRun {
					return l.from(i).fail(errNumber)
				}
				continue
			case c == ' ':
				continue
			case c >= 'a' && c <= 'j' && i+1 < len(l.text) && isStateLetter(l.text[i+1]):
				added = stateLetters * int(c-'a'+1)
				continue
			case c == '$':
				at = point{origin.x, advanced(at.y, length)}
			case c == '.':
				at.x = advanced(at.x, length)
			case isStateLetter(c):
				if err := visit(at.x, at.y, length, added+stateOf(c)); err != nil {
					return l.from(i).fail(err)
				}
				at.x = advanced(at.x, length)
			default:
				return l.from(i).unexpected("a count, '.', A or $")
			}
			count, added = 0, 0
		}
	}
	if count != 0 {
		return cutShort("it ends in a count")
	}
	return nil
}
