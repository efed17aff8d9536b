//go:build cgo

package cli

import (
	"os/exec"
	"reflect"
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
	p.exits(exitFailed, "llvmpipe", "the GPU has lost its cells", phrase, "--engine cpu", "gpulife verify")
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

func TestTheCPUGoesOnFromTheCheckpointOfALostGPU(t *testing.T) {
	t.Parallel()
	u := newUser(t).withFailingEGL("reset")
	p := u.start("run " + endlessSoup + " --engine auto --gens 1e15 --json -o out.lifesnap --checkpoint-every 20ms")
	u.await("out.lifesnap", nil)
	u.write("trigger", "")
	checkpoint := u.await("out.lifesnap", nil)
	// The GPU may have been about to save one more.
	u.await("out.lifesnap", u.await("out.lifesnap", checkpoint))
	u.must(p.interrupt())
	p.exits(exitInterrupted, "llvmpipe", "reset it; going on from generation ")
	got := decode[result](t, p.stdout.String())
	sameState(t, got, u.unbroken(got))
	if said := p.stderr.String(); got.Engine != "cpu" || strings.Count(said, "lost its cells") != 1 {
		t.Errorf("the engine was %s, and the run said %q", got.Engine, said)
	}
}

func TestOnlyAutoGoesOnWithoutItsGPU(t *testing.T) {
	t.Parallel()
	// A hang shows only once there is work to wait for.
	u := newUser(t).withFailingEGL("hang")
	u.write("trigger", "")
	type answer struct {
		Engine, Device string
		Population     int64
		Samples        map[string][]int64
	}
	const wide = " --size 70000x8 --edges dead --seed 1 --gens 2 --json"
	for _, line := range []string{"run" + wide, "identify" + wide, "search --soups 3 --root a --json"} {
		p := u.start(line).exits(0, "llvmpipe", "stopped answering; going on from ")
		got, want := decode[answer](t, p.stdout.String()), decode[answer](t, u.output(line+" --engine cpu"))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, want %+v", line, got, want)
		}
	}
	for _, line := range []string{
		"identify --engine gpu" + wide, "run --device 0" + wide, "verify" + wide, "render glider -o a.png",
	} {
		if p := u.start(line).exits(exitFailed, "llvmpipe", "--engine cpu"); p.stdout.Len() > 0 {
			t.Errorf("%s printed %q", line, &p.stdout)
		}
	}
}
