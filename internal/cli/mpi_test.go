//go:build mpi

package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

var mpiBinary = builder("gpulife-mpi", "GOFLAGS=-tags=mpi,egl")

// These keep a job on this machine. A job that hangs ends with status 110.
const (
	mpirunOptions = "--allow-run-as-root --oversubscribe --timeout 60 " +
		"--mca plm isolated --mca pml ob1 --mca oob_tcp_if_include lo "
	sharedMemory = "--mca btl self,vader "
	loopback     = "--mca btl self,tcp --mca btl_tcp_if_include lo "
)

// mpirun starts a job. The command ./rank is gpulife-mpi, and leaves its
// process ID in a file named for its rank.
func (u user) mpirun(line string) *process {
	u.t.Helper()
	binary, err := mpiBinary()
	u.must(err)
	script := fmt.Sprintf("#!/bin/sh\necho $$ >pid$OMPI_COMM_WORLD_RANK\nexec '%s' \"$@\"\n", binary)
	u.must(os.WriteFile(u.path("rank"), []byte(script), 0o755))
	u.binary = func() (string, error) { return "mpirun", nil }
	// Open MPI would open every X display on the machine, and fail if one closed.
	p := u.with("HWLOC_COMPONENTS=-gl").start(mpirunOptions + line)
	// Killed outright, mpirun would leave its ranks and their files behind.
	p.Cancel = func() error { return p.Process.Signal(syscall.SIGTERM) }
	return p
}

func (u user) onRanks(ranks int, line string) *process {
	u.t.Helper()
	return u.mpirun(fmt.Sprintf("%s -n %d ./rank %s", sharedMemory, ranks, line))
}

// result also fails if more than one rank printed.
func (p *process) result() result {
	p.t.Helper()
	return decode[result](p.t, p.exits(0).stdout.String())
}

func (u user) pidOf(rank int) int {
	u.t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(u.read(fmt.Sprint("pid", rank))))
	u.must(err)
	return pid
}

func (u user) sameFiles(got, want string) {
	u.t.Helper()
	if u.read(got) != u.read(want) {
		u.t.Errorf("%s differs from %s", got, want)
	}
}

func TestMPIEqualsOneProcess(t *testing.T) {
	u := newUser(t)
	// The strips of the second size are all thinner than the usual halo.
	for _, size := range []string{"300x701", "131x43"} {
		for _, edges := range []string{"torus", "dead"} {
			soup := fmt.Sprintf("--size %s --edges %s --seed 7 --gens 300", size, edges)
			want := u.run(soup + " --engine ref -o want.rle")
			for _, engine := range []string{"cpu", "gpu"} {
				for _, ranks := range []int{1, 2, 3, 5} {
					t.Logf("%s on %d ranks of %s", soup, ranks, engine)
					got := u.onRanks(ranks, "run --json -o got.rle --engine "+engine+" "+soup).result()
					sameState(t, got, want)
					if got.Engine != engine {
						t.Errorf("the engine was %s", got.Engine)
					}
					u.sameFiles("got.rle", "want.rle")
					u.must(os.Remove(u.path("got.rle")))
				}
			}
		}
	}
}

func TestMPINeedsNoDesktopLibraries(t *testing.T) { linksOnlyEGL(newUser(t), mpiBinary) }

func TestMPIOverTCP(t *testing.T) {
	// A halo of this width is many packets, and two messages.
	const soup = "--size 70000x401 --seed 7 --gens 300 --engine cpu"
	u := newUser(t)
	p := u.mpirun(loopback + "-n 3 ./rank run --json -o a.lifesnap " + soup)
	want := u.run(soup)
	sameState(t, p.result(), want)
	contains(t, p.stdout.String(), `"ranks":3`)
	sameState(t, u.run("a.lifesnap --gens 0 --engine cpu"), want)
}

func TestMPIResumesOnAnyNumberOfRanks(t *testing.T) {
	const soup = " --size 300x1201 --seed 7"
	u := newUser(t)
	u.run("--engine cpu --gens 51 -o a.lifesnap" + soup)
	for _, ranks := range []int{3, 5, 1, 2} {
		u.onRanks(ranks, "run a.lifesnap --engine cpu --gens 51 -o a.lifesnap").exits(0)
	}
	sameState(t, u.run("a.lifesnap --engine cpu --gens 0"), u.run("--engine cpu --gens 255"+soup))
}

func TestMPIKeepsTheOptionsOfRun(t *testing.T) {
	u := newUser(t).typing("x = 3, y = 3\nb2o$2o$bo!\n")
	const options = "- --size 90x70 --edges dead --engine cpu --until-stable --verify --every 7 --stats "
	want, got := u.run(options+"want.csv"), u.onRanks(3, "run --json "+options+"got.csv").result()
	sameState(t, got, want)
	if got.Period == nil || *got.Period != *want.Period || got.Verified != 1 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	u.sameFiles("got.csv", "want.csv")
}

// The ranks' chunks come in another order than those of one process, so the file shows who saved it.
func TestMPISavesInParallelWhileVerifying(t *testing.T) {
	const soup = "--size 300x1201 --seed 7 --gens 9 --engine cpu -o "
	u := newUser(t)
	want := u.run(soup + "serial.lifesnap")
	u.onRanks(3, "run "+soup+"parallel.lifesnap").exits(0)
	if u.read("serial.lifesnap") == u.read("parallel.lifesnap") {
		t.Fatal("the two ways to save cannot be told apart")
	}
	u.onRanks(3, "run --verify "+soup+"verified.lifesnap").exits(0)
	u.sameFiles("verified.lifesnap", "parallel.lifesnap")
	sameState(t, u.run("verified.lifesnap --gens 0 --engine cpu"), want)
}

func TestMPIUntilStableNeedsNoRoomForASecondEngine(t *testing.T) {
	u := newUser(t)
	p := u.onRanks(2, "run --json --engine cpu --max-memory 2MiB "+crowded)
	sameState(t, p.result(), u.run(crowded+" --engine cpu"))
	contains(t, p.stderr.String(), "second engine does not fit")
}

func TestMPIRefusals(t *testing.T) {
	u := newUser(t)
	for line, phrase := range map[string]string{
		"run acorn --gens 1":                  "give it a --size",
		"run --rule B3/S23:K64*,64 --gens 1":  "twisted",
		"run --size 64x2 --gens 1":            "use fewer ranks",
		"run --size 64 --gens 1 --no-such 10": "unknown flag",
		"run acorn --gens 1 --engine hash":    "cannot be divided",
		"bench":                               "without mpirun",
	} {
		if stderr := u.onRanks(3, line).exits(exitUsage).stderr.String(); strings.Count(stderr, phrase) != 1 {
			t.Errorf("%s: want %q once in:\n%s", line, phrase, stderr)
		}
	}
	plain, err := eglBinary()
	u.must(err)
	u.mpirun("-n 3 "+plain+" run --size 64 --gens 1").exits(exitUsage, "make mpi")
}

// resumes checks that a checkpoint lies on the path that the start takes.
func resumes(t *testing.T, u user, start string) {
	t.Helper()
	got := u.onRanks(2, "run --json a.lifesnap --engine cpu --gens 10").result()
	if got.Generation <= 10 {
		t.Fatal("the checkpoint is of generation 0")
	}
	sameState(t, got, u.run(fmt.Sprintf("%s --engine cpu --gens %d", start, got.Generation)))
}

const (
	lively      = "--size 500x700 --rule B2/S --seed 7"
	checkpoints = " --engine cpu --gens 1000000000 -o a.lifesnap --checkpoint-every 10ms"
)

func TestMPIKilledRankEndsTheJob(t *testing.T) {
	for _, victim := range []int{0, 2} {
		u := newUser(t)
		p := u.onRanks(3, "run "+lively+checkpoints)
		u.await("a.lifesnap", u.await("a.lifesnap", nil))
		u.must(syscall.Kill(u.pidOf(victim), syscall.SIGKILL))
		p.exits(128 + int(syscall.SIGKILL))
		resumes(t, u, lively)
	}
}

func TestMPIStopsInOrderOnUSR1(t *testing.T) {
	u := newUser(t)
	p := u.onRanks(3, "run "+lively+checkpoints)
	u.await("a.lifesnap", nil)
	u.must(p.Process.Signal(syscall.SIGUSR1))
	p.exits(exitInterrupted, "which is saved in a.lifesnap")
	resumes(t, u, lively)
}

func TestMPIFallsBackToASnapshot(t *testing.T) {
	u := newUser(t)
	const line = lively + " --engine cpu --gens 9"
	name := u.onRanks(3, "run --json -o /dev/full "+line).fallback()
	sameState(t, u.saved(name), u.run(line))
}

func TestMPIOneRankLosesItsGPU(t *testing.T) {
	u := newUser(t).withFailingEGL("reset")
	const job = "-n 1 -x GPU_FAULT=none ./rank " + endlessOnGPU + "--checkpoint-every 20ms : -n 1 ./rank"
	u.keepsItsCheckpoint(u.mpirun(sharedMemory+job), "rank 1 on ")
}

func TestMPIOneRankOutOfMemory(t *testing.T) {
	u := newUser(t)
	// Under this rule it grows without limit, far down in the last strip.
	u.write("seed.rle", "#CXRLE Pos=0,20000\nx = 3, y = 3, rule = B1/S1:T60000,60000\nb2o$2o$bo!\n")
	p := u.onRanks(3, "run seed.rle --max-memory 3MiB"+checkpoints)
	p.exits(exitFailed, "gpulife: rank 2 on ", "its strip needs more")
	resumes(t, u, "seed.rle")
}

func TestMPIOneRankWithoutOpenGL(t *testing.T) {
	u := newUser(t)
	mixed := func(options string) *process {
		const withoutOpenGL = " : -n 1 -x __EGL_VENDOR_LIBRARY_FILENAMES=none ./rank"
		return u.mpirun(sharedMemory + "-n 1 ./rank run --json --gens 9 " + options + withoutOpenGL)
	}
	mixed(lively+" --engine gpu").exits(exitFailed, "gpulife: rank 1 on ", "--engine cpu")
	p := mixed(lively)
	sameState(t, p.result(), u.run(lively+" --gens 9 --engine cpu"))
	contains(t, p.stderr.String(), "rank 1 uses the cpu engine")
}
