package input

// Action is something that the user can ask for.
type Action int

// The actions. Each is described in [Bindings].
const (
	None Action = iota
	PlayPause
	Step
	StepBack
	Slower
	Faster
	GoTo
	Reset
	Pan
	Zoom
	ZoomIn
	ZoomOut
	Fit
	GridLines
	Activity
	Minimap
	Theme
	HideUI
	Fullscreen
	Paint
	Select
	SelectAll
	Copy
	Cut
	Paste
	Delete
	Rotate
	FlipX
	FlipY
	Randomize
	Clear
	Undo
	Redo
	Library
	New
	Open
	Save
	SaveAs
	Screenshot
	Help
	Cancel
	Quit
	Follow
	Trails
	Palette
	Contrast
	Record
	Identify
)

// Binding ties keys and gestures to an action.
type Binding struct {
	Action Action
	// Group is the heading that the binding is listed under.
	Group string
	// Inputs are chords as [Event.Chord] names them, typed symbols, or the
	// names of gestures. The first is the one to show where there is room for one.
	Inputs      []string
	Description string
	// Repeats says that holding the key repeats the action.
	Repeats bool
}

// Bindings returns every binding, in the order to list them.
func Bindings() []Binding {
	const run, view, edit, file = "Run", "View", "Edit", "File"
	keys := func(inputs ...string) []string { return inputs }
	return []Binding{
		{PlayPause, run, keys("Space"), "Start or stop", false},
		{Step, run, keys("N", "."), "One generation forward", true},
		{StepBack, run, keys(","), "One generation back", true},
		{Slower, run, keys("["), "Slower", true},
		{Faster, run, keys("]"), "Faster", true},
		{GoTo, run, keys("Ctrl+G"), "Go to a generation", false},
		{Reset, run, keys("Ctrl+R"), "Back to the start", false},
		{Identify, run, keys("I"), "Identify the selection, or everything", false},

		{Pan, view, keys("WASD", "Arrows"), "Pan", false},
		{Pan, view, keys("Right drag", "Middle drag"), "Pan", false},
		{Zoom, view, keys("Wheel"), "Zoom about the cursor", false},
		{ZoomIn, view, keys("+", "="), "Zoom in", true},
		{ZoomOut, view, keys("-"), "Zoom out", true},
		{Fit, view, keys("F"), "Fit the pattern", false},
		{Follow, view, keys("Shift+F"), "Follow the pattern", false},
		{Trails, view, keys("Shift+T"), "Trails: fading, forever, off", false},
		{Palette, view, keys("P"), "Next palette", false},
		{Contrast, view, keys("K"), "Automatic or fixed contrast", false},
		{GridLines, view, keys("X"), "Grid lines", false},
		{Activity, view, keys("V"), "Colour by activity", false},
		{Minimap, view, keys("O"), "Minimap", false},
		{Theme, view, keys("Ctrl+T"), "Dark or light theme", false},
		{HideUI, view, keys("Tab"), "Show or hide the controls", false},
		{Fullscreen, view, keys("F11"), "Fullscreen", false},

		{Paint, edit, keys("Click", "Drag"), "Toggle a cell, paint", false},
		{Select, edit, keys("Shift+drag"), "Select", false},
		{SelectAll, edit, keys("Ctrl+A"), "Select all", false},
		{Copy, edit, keys("Ctrl+C"), "Copy", false},
		{Cut, edit, keys("Ctrl+X"), "Cut", false},
		{Paste, edit, keys("Ctrl+V"), "Paste, placed by a click", false},
		{Delete, edit, keys("Delete", "Backspace"), "Clear the selection", false},
		{Rotate, edit, keys("T"), "Turn the paste clockwise", false},
		{FlipX, edit, keys("M"), "Mirror it left to right", false},
		{FlipY, edit, keys("Shift+M"), "Mirror it top to bottom", false},
		{Randomize, edit, keys("R"), "Fill with random cells", false},
		{Clear, edit, keys("C"), "Clear the universe", false},
		{Undo, edit, keys("Ctrl+Z"), "Undo", true},
		{Redo, edit, keys("Ctrl+Y", "Ctrl+Shift+Z"), "Redo", true},

		{Library, file, keys("L"), "Search the pattern library", false},
		{New, file, keys("Ctrl+N"), "New universe", false},
		{Open, file, keys("Ctrl+O", "Drop a file"), "Open", false},
		{Save, file, keys("Ctrl+S"), "Save", false},
		{SaveAs, file, keys("Ctrl+Shift+S"), "Save as", false},
		{Screenshot, file, keys("F12"), "Save a screenshot", false},
		{Record, file, keys("Shift+F12"), "Record a video, or stop", false},
		{Help, file, keys("H", "F1"), "Help", false},
		{Cancel, file, keys("Esc"), "Cancel, or leave fullscreen", false},
		{Quit, file, keys("Ctrl+Q"), "Quit", false},
	}
}

var byInput, byAction = index()

func index() (map[string]Binding, map[Action]Binding) {
	inputs, actions := map[string]Binding{}, map[Action]Binding{}
	for _, binding := range Bindings() {
		for _, name := range binding.Inputs {
			inputs[name] = binding
		}
		if _, listed := actions[binding.Action]; !listed {
			actions[binding.Action] = binding
		}
	}
	return inputs, actions
}

// Binding returns the action's first binding.
func (a Action) Binding() Binding { return byAction[a] }
