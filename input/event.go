// Package input turns a window's events into the actions of the program. It is for
// gpulife itself, and may change in any release.
//
// One table, [Bindings], says which key or gesture does what. A [Mapper]
// applies it, and the help, the tooltips and the manual print it.
package input

// Kind says what an [Event] reports.
type Kind int

// The kinds of event, with the fields that each one sets.
const (
	KeyDown   Kind = iota + 1 // Key, Char, Mods, Repeat
	KeyUp                     // Key
	Text                      // Char
	Press                     // Button, Mods, X, Y
	Release                   // Button, X, Y
	Move                      // X, Y
	Scroll                    // Notches, X, Y
	Leave                     // the pointer left the window
	FocusLost                 // keys now held will never be reported as up
	Drop                      // Paths
	Close                     // the window's close button
)

// Key is a place on the keyboard, named as on a US layout: "W", "Space", "F11".
type Key string

// Mods is a set of modifier keys.
type Mods uint8

// The modifier keys.
const (
	Shift Mods = 1 << iota
	Ctrl       // or, on macOS, Cmd
	Alt
)

// Button is a mouse button.
type Button int

// The mouse buttons.
const (
	Left Button = iota + 1
	Middle
	Right
)

// Event is one thing that the user did.
type Event struct {
	Kind Kind
	Key  Key
	// Char is the character typed or, for KeyDown, the one printed on the key
	// in the user's layout.
	Char   rune
	Mods   Mods
	Repeat bool
	Button Button
	// X and Y are in framebuffer pixels.
	X, Y float64
	// Notches is how far the wheel turned away from the user.
	Notches float64
	Paths   []string
}

// Chord names a KeyDown as [Bindings] does: "Ctrl+Shift+Z". A letter goes by
// the key's label, or by its place on a layout without Latin letters.
func (e Event) Chord() string {
	name := string(e.Key)
	switch {
	case e.Char >= 'a' && e.Char <= 'z':
		name = string(e.Char - 'a' + 'A')
	case e.Char > ' ' && e.Char < 0x7f && len(name) == 1:
		name = string(e.Char)
	}
	if e.Mods&Shift != 0 {
		name = "Shift+" + name
	}
	if e.Mods&Alt != 0 {
		name = "Alt+" + name
	}
	if e.Mods&Ctrl != 0 {
		name = "Ctrl+" + name
	}
	return name
}
