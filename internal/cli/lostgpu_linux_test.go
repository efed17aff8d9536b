//go:build cgo

package cli

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
)

// withFailingEGL puts testdata/failing_egl.c in place of the system's library.
func (u user) withFailingEGL(fault string) user {
	u.t.Helper()
	folder := u.t.TempDir()
	build := exec.Command("cc", "-shared", "-fPIC", "-o", folder+"/libEGL.so.1", "testdata/failing_egl.c", "-ldl")
	if output, err := build.CombinedOutput(); err != nil {
		u.t.Fatalf("%v\n%s", err, output)
	}
	system, err := exec.Command("cc", "-print-file-name=libEGL.so.1").Output()
	u.must(err)
	u = u.with("REAL_EGL=" + strings.TrimSpace(string(system)))
	return u.with("LD_LIBRARY_PATH=" + folder).with("GPU_FAULT=" + fault)
}

// This kernel's short pass is quick to compile.
const endlessOnGPU = "run " + endlessSoup + " --engine gpu --kernel strips-g2-w8-r2-h256-l8" +
	" --gens 1e15 -o out.lifesnap "

// keepsItsCheckpoint loses the GPU under a run that has begun.
func (u user) keepsItsCheckpoint(p *process, phrase string) {
	u.t.Helper()
	u.await("out.lifesnap", nil)
	u.write("trigger", "")
	p.exits(exitFailed, "the GPU has lost its cells", phrase)
	kept := u.saved("out.lifesnap")
	contains(u.t, p.stderr.String(), "out.lifesnap holds generation "+humanize.Comma(kept.Generation)+"\n")
	sameState(u.t, kept, u.unbroken(kept))
	if said := p.stderr.String(); strings.Count(said, "lost its cells") != 1 || p.stdout.Len() > 0 {
		u.t.Errorf("the run printed %q and %q", &p.stdout, said)
	}
}

func TestALostGPUStopsTheRunAndKeepsTheCheckpoint(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ fault, refused, phrase string }{
		{"reset", "", "reset it"},
		{"reset", "31BD,334C", "reset it"},
		{"purge", "", "suspend"},
		{"hang", "31BD,3138", "stopped answering"},
	} {
		t.Run(c.fault+c.refused, func(t *testing.T) {
			u := newUser(t).withFailingEGL(c.fault).with("EGL_REFUSES=" + c.refused)
			u.keepsItsCheckpoint(u.start(endlessOnGPU+"--checkpoint-every 20ms"), c.phrase)
		})
	}
}

func TestALostGPUOverwritesNothing(t *testing.T) {
	u := newUser(t).withFailingEGL("reset")
	u.write("out.lifesnap", "older")
	p := u.start(endlessOnGPU + "--stats a.csv")
	u.await("a.csv", u.await("a.csv", nil))
	u.write("trigger", "")
	p.exits(exitFailed, "the GPU has lost its cells", "out.lifesnap is untouched")
	if got := u.read("out.lifesnap"); got != "older" {
		t.Errorf("the file holds %q", got)
	}
}
