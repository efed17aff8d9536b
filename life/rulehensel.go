package life

import (
	"fmt"
	"maps"
	"slices"
)

const (
	southEast Neighbourhood = 1 << iota
	south
	southWest
	east
	_
	west
	northEast
	north
	northWest
)

// henselShapes holds one arrangement of live neighbours for each of Alan
// Hensel's letters. The letter also covers its rotations and reflections, and
// with a count above four it names the dead neighbours instead.
var henselShapes = [5]map[rune]Neighbourhood{
	1: {
		'c': northEast,
		'e': north,
	},
	2: {
		'a': north | northEast,
		'c': northEast | southEast,
		'e': north | east,
		'i': north | south,
		'k': north | southEast,
		'n': northEast | southWest,
	},
	3: {
		'a': north | northEast | east,
		'c': northEast | southEast | southWest,
		'e': north | east | south,
		'i': northEast | east | southEast,
		'j': north | east | southEast,
		'k': north | east | southWest,
		'n': north | northEast | southEast,
		'q': north | northEast | southWest,
		'r': north | northEast | south,
		'y': north | southEast | southWest,
	},
	4: {
		'a': north | northEast | east | southEast,
		'c': northEast | southEast | southWest | northWest,
		'e': north | east | south | west,
		'i': north | northEast | southEast | south,
		'j': north | east | south | southWest,
		'k': north | east | southEast | southWest,
		'n': northEast | east | southEast | southWest,
		'q': north | northEast | east | southWest,
		'r': north | northEast | east | south,
		't': north | southEast | south | southWest,
		'w': northEast | east | south | southWest,
		'y': north | northEast | southEast | southWest,
		'z': north | northEast | south | southWest,
	},
}

// henselLetter names every arrangement of 1 to 7 neighbours.
var henselLetter = func() (letters [neighbourhoods]rune) {
	for count, shapes := range henselShapes {
		for letter, shape := range shapes {
			for range 4 {
				shape = turn(shape)
				for _, n := range []Neighbourhood{shape, flip(shape)} {
					letters[n] = letter
					if count < 4 {
						letters[n^moore.neighbours] = letter
					}
				}
			}
		}
	}
	return letters
}()

// flip swaps the top and bottom rows.
func flip(n Neighbourhood) Neighbourhood { return n>>6 | n&0o70 | n&7<<6 }

// turn rotates by a quarter.
func turn(n Neighbourhood) (turned Neighbourhood) {
	for bit := range 9 {
		row, column := bit/3, bit%3
		turned |= n >> bit & 1 << (3*column + 2 - row)
	}
	return turned
}

// henselLetters returns the letters that may follow a count, in order.
func henselLetters(count int) string {
	return string(slices.Sorted(maps.Keys(henselShapes[min(count, 8-count)])))
}

// spellIsotropic writes a rule that is the same when rotated or reflected.
func spellIsotropic(r Rule) (string, bool) {
	for n := range Neighbourhood(neighbourhoods) {
		if r.Lives(n) != r.Lives(turn(n)) || r.Lives(n) != r.Lives(flip(n)) {
			return "", false
		}
	}
	var birth, survival string
	for count := range 9 {
		birth += spellLetters(r, 0, count)
		survival += spellLetters(r, centre, count)
	}
	return "B" + birth + "/S" + survival, true
}

func spellLetters(r Rule, middle Neighbourhood, count int) string {
	lives := map[rune]bool{}
	for n := range Neighbourhood(neighbourhoods) {
		if n&centre == 0 && moore.count(n) == count {
			lives[henselLetter[n]] = r.Lives(n | middle)
		}
	}
	var with, without string
	for _, letter := range slices.Sorted(maps.Keys(lives)) {
		if lives[letter] {
			with += string(letter)
		} else {
			without += string(letter)
		}
	}
	switch {
	case with == "":
		return ""
	case without == "":
		return fmt.Sprint(count)
	case len(without)+1 < len(with):
		return fmt.Sprintf("%d-%s", count, without)
	}
	return fmt.Sprintf("%d%s", count, with)
}
