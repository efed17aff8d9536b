// Package assert ends a test at an error that it did not expect.
package assert

import "testing"

// OK fails the test if there is an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must takes a call's results, and gives its value unless it failed: Must(open())(t).
func Must[Value any](value Value, err error) func(testing.TB) Value {
	return func(t testing.TB) Value {
		t.Helper()
		OK(t, err)
		return value
	}
}

// PanicOn is OK for helpers that have no test at hand.
func PanicOn(err error) {
	if err != nil {
		panic(err)
	}
}

// OrPanic is Must for helpers that have no test at hand.
func OrPanic[Value any](value Value, err error) Value {
	PanicOn(err)
	return value
}
