package pattern

import (
	"cmp"
	"fmt"
	"os"
)

// leaveUnread notes something that the file holds and the pattern does not.
func (p *Pattern) leaveUnread(what string) { p.Unread = cmp.Or(p.Unread, what) }

// CheckOverwrite refuses a path that leads to the pattern's own file, if saving
// there would erase what is [Pattern.Unread]. It works after Close too.
func (p *Pattern) CheckOverwrite(path string) error {
	if p.Unread == "" || !p.IsFrom(path) {
		return nil
	}
	return fmt.Errorf("saving over %s would erase %s; choose another name", cleanLine(path), p.Unread)
}

// IsFrom reports whether a path leads to the file that the pattern was read
// from, by any name or link.
func (p *Pattern) IsFrom(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.Mode().IsRegular() && os.SameFile(p.stat, stat)
}
