// Package console closes the console that Windows opens for a program started from Explorer.
package console
