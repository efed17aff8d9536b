// Package compat holds only tests. They pin what has been released: the exported
// API, the commands and their flags, and the JSON keys. They also run each
// release's library example, and open files that it saved.
//
// Each test lists what the source tree offers, a fact per line, and fails if a
// line of its file in testdata is missing. So adding is allowed, and removing or
// changing is not. The tests import nothing from the program, and do not depend
// on how internal/ is laid out.
//
// To pin a new release, check it out in a folder and run:
//
//	go test ./compat -pin FOLDER
package compat
