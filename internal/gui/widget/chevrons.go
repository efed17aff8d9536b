package widget

// The icons of a row that folds or leads further.
const (
	Folded Icon = -1 - iota
	Unfolded
)

func init() {
	drawings[Folded] = lines(path{7.5, 5.5, 11, 9, 7.5, 12.5})
	drawings[Unfolded] = lines(path{5.5, 7.5, 9, 11, 12.5, 7.5})
}
