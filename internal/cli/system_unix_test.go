//go:build unix

package cli

import "os"

const (
	programExtension = ""
	configVariable   = "XDG_CONFIG_HOME"
	killedStatus     = -1
)

func (p *process) interrupt() error { return p.Process.Signal(os.Interrupt) }
