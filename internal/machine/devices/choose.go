package devices

import (
	"fmt"
	"strconv"
	"strings"
)

// mostDevices keeps a model's number, such as 4090, from being read as a place in the list.
const mostDevices = 100

// numberOf reports whether an Options.Device is a place in the list.
func numberOf(choice string) (number int, ok bool) {
	number, err := strconv.Atoi(choice)
	return number, err == nil && number < mostDevices
}

// chooses reports whether an Options.Device means the device with a number and a name.
func chooses(choice string, number int, name string) bool {
	if wanted, ok := numberOf(choice); ok {
		return wanted == number
	}
	return strings.Contains(strings.ToLower(name), strings.ToLower(choice))
}

func noSuchDevice(choice string, names []string) error {
	var list strings.Builder
	for number, name := range names {
		fmt.Fprintf(&list, "\n  %d: %s", number, name)
	}
	return fmt.Errorf("there is no device %q to use; give a number or part of a name from:%s", choice, &list)
}

// CheckOnly is for systems that offer one device. It fails if the choice means another.
func CheckOnly(choice, name string) error {
	if choice == "" || chooses(choice, 0, name) {
		return nil
	}
	return noSuchDevice(choice, []string{name})
}
