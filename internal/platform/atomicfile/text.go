package atomicfile

import "io"

// WriteText is Write for text that is already whole, such as the result of a search. If
// the new file cannot take the old one's place, it is kept under a name that the error gives.
func WriteText(path, text string) error {
	return write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}, true)
}
