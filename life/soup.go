package life

// Soup is an endless field of random cells. A cell depends only on the seed,
// the density and its coordinates, so every engine produces the same soup, and
// any patch can be made on its own.
type Soup struct {
	Seed uint64
	// Density is the share of live cells, from 0 to 1, in steps of 2^-24.
	Density float64
}

// Fill replaces every cell of the bitmap with the soup, whose live cells are in state 1.
func (s Soup) Fill(cells *Bitmap) {
	area := cells.Area()
	for _, words := range cells.upper {
		clear(words)
	}
	threshold := s.Threshold()
	first, shift := area.X>>5, area.X&31
	for y := area.Y; y < area.Bottom(); y++ {
		key := KeyOfRow(s.Seed, y)
		row := cells.Row(y)
		column := first
		carry := uint64(key.Soup(column, threshold))
		for i := range row {
			middle, last := uint64(key.Soup(column+1, threshold)), uint64(key.Soup(column+2, threshold))
			row[i] = (carry|middle<<32)>>shift | last<<(64-shift)
			carry = last
			column += 2
		}
		row[len(row)-1] &= 1<<((area.Width-1)&63+1) - 1
	}
}
