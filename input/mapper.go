package input

import (
	"unicode"
	"unicode/utf8"
)

// Intent is an action with the details of the gesture that asked for it.
type Intent struct {
	Action Action
	// X and Y are the pointer's place, and DX and DY how far it was dragged.
	X, Y, DX, DY float64
	// Notches is how far to Zoom in.
	Notches float64
	// Continues marks a drag after its press, or a key's repeat.
	Continues bool
	// Path is the file dropped, for Open.
	Path string
	// Far asks for the longer nudge.
	Far bool
	// State is the digit typed, for ChooseState.
	State uint8
}

var panKeys = map[Key][2]float64{
	"W": {0, -1}, "A": {-1, 0}, "S": {0, 1}, "D": {1, 0},
	"Up": {0, -1}, "Left": {-1, 0}, "Down": {0, 1}, "Right": {1, 0},
}

// Mapper follows held keys and drags. The zero value is ready for use.
type Mapper struct {
	// HasSelection says that there is a selection or a paste, whose keys then come first.
	HasSelection bool

	panning map[Key]bool
	// lastKey is the KeyDown that the next Text comes from.
	lastKey Event
	drag    Action
	button  Button
	x, y    float64
}

// Map returns what the event asks for; the action is None if nothing. Leave
// out the presses that a widget or a text field has taken.
func (m *Mapper) Map(event Event) Intent {
	switch event.Kind {
	case KeyDown:
		return m.keyDown(event)
	case KeyUp:
		delete(m.panning, event.Key)
	case Text:
		if event.Char >= '0' && event.Char <= '9' && !m.panning[m.lastKey.Key] {
			return Intent{Action: ChooseState, State: uint8(event.Char - '0')}
		}
		if isSymbol(string(event.Char)) && !m.panning[m.lastKey.Key] {
			return lookUp(byInput[string(event.Char)], m.lastKey.Repeat)
		}
	case Press, Move, Release:
		return m.pointer(event)
	case Scroll:
		return Intent{Action: Zoom, X: event.X, Y: event.Y, Notches: event.Notches}
	case FocusLost:
		*m = Mapper{}
	case Drop:
		if len(event.Paths) > 0 {
			return Intent{Action: Open, Path: event.Paths[0]}
		}
	case Close:
		return Intent{Action: Quit}
	}
	return Intent{}
}

// Panning returns the direction of the pan keys now held, each part -1, 0 or 1.
func (m *Mapper) Panning() (x, y float64) {
	for key := range m.panning {
		x, y = x+panKeys[key][0], y+panKeys[key][1]
	}
	return max(-1, min(x, 1)), max(-1, min(y, 1))
}

// Dragging returns the action of the drag under way, or None.
func (m *Mapper) Dragging() Action { return m.drag }

func (m *Mapper) keyDown(event Event) Intent {
	m.lastKey = event
	if binding, bound := bySelectionInput[event.Chord()]; bound && m.actsOnSelection(event) {
		intent := lookUp(binding, event.Repeat)
		intent.Far = event.Mods&Shift != 0
		return intent
	}
	if _, pans := panKeys[event.Key]; pans && event.Mods&(Ctrl|Alt) == 0 {
		// A repeat may be of a key pressed with Ctrl, after Ctrl has been released.
		if !event.Repeat {
			if m.panning == nil {
				m.panning = map[Key]bool{}
			}
			m.panning[event.Key] = true
		}
		return Intent{}
	}
	// Symbols act when their Text arrives, whichever keys it took to type them.
	if chord := event.Chord(); !isSymbol(chord) {
		return lookUp(byInput[chord], event.Repeat)
	}
	return Intent{}
}

// actsOnSelection leaves the pan keys alone during a drag or a pan, and symbols to their Text.
func (m *Mapper) actsOnSelection(event Event) bool {
	return m.HasSelection && m.drag == None && !m.panning[event.Key] && !isSymbol(event.Chord())
}

func isSymbol(name string) bool {
	char, size := utf8.DecodeRuneInString(name)
	return size == len(name) && !unicode.IsLetter(char)
}

func lookUp(binding Binding, repeat bool) Intent {
	if repeat && !binding.Repeats {
		return Intent{}
	}
	return Intent{Action: binding.Action, Continues: repeat}
}

func (m *Mapper) pointer(event Event) Intent {
	intent := Intent{X: event.X, Y: event.Y}
	switch {
	case event.Kind == Press && m.drag == None:
		m.drag, m.button = dragFor(event), event.Button
		intent.Action = m.drag
	case event.Kind == Move && m.drag != None:
		intent.Action, intent.Continues = m.drag, true
		intent.DX, intent.DY = event.X-m.x, event.Y-m.y
	case event.Kind == Release && event.Button == m.button:
		m.drag = None
	}
	m.x, m.y = event.X, event.Y
	return intent
}

func dragFor(press Event) Action {
	switch {
	case press.Button != Left:
		return Pan
	case press.Mods&Shift != 0:
		return Select
	case press.Mods&Ctrl != 0:
		return Line
	}
	return Paint
}
