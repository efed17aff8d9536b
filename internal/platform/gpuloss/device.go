package gpuloss

import "errors"

// OnDevice is an ErrLost with the name of the GPU.
type OnDevice struct {
	Device string
	Err    error
}

func (e OnDevice) Error() string { return e.Device + ": " + e.Err.Error() }

func (e OnDevice) Unwrap() error { return e.Err }

// Blame names the device in an ErrLost that names none. It leaves other errors as they are.
func Blame(device string, err error) error {
	if _, named := errors.AsType[OnDevice](err); named || !errors.Is(err, ErrLost) {
		return err
	}
	return OnDevice{device, err}
}

// Ignore drops an ErrLost. It is for closing what a lost GPU held, once nothing more is wanted of it.
func Ignore(err error) error {
	if errors.Is(err, ErrLost) {
		return nil
	}
	return err
}
