package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is how long a test waits for something that should take a moment.
const patience = time.Minute

// binaries is the folder that the tests build into.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "gpulife-test-"); err != nil {
		panic(err)
	}
	status := m.Run()
	if err := os.RemoveAll(binaries); err != nil {
		panic(err)
	}
	os.Exit(status)
}

func builder(name string, env ...string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		// Under Wine or qemu there is no compiler, so scripts/platforms/test builds them.
		if folder := os.Getenv("GPULIFE_BINARIES"); folder != "" {
			return exec.LookPath(filepath.Join(folder, name+programExtension))
		}
		path := filepath.Join(binaries, name+programExtension)
		build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "gpulife")
		build.Env = append(os.Environ(), env...)
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
		}
		return path, nil
	})
}

var fullBinary, headlessBinary = builder("gpulife"), builder("headless", "CGO_ENABLED=0")

// user runs the binary in a folder of their own, with no display.
type user struct {
	t      *testing.T
	binary func() (string, error)
	home   string
	env    []string
	stdin  string
}

func newUser(t *testing.T) user { return user{t: t, binary: fullBinary, home: t.TempDir()} }

func (u user) with(env string) user {
	u.env = append(u.env, env)
	return u
}

func (u user) typing(stdin string) user {
	u.stdin = stdin
	return u
}

func (u user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u user) path(name string) string { return filepath.Join(u.home, name) }

func (u user) read(name string) string {
	u.t.Helper()
	text, err := os.ReadFile(u.path(name))
	u.must(err)
	return string(text)
}

func (u user) write(name, text string) { u.must(os.WriteFile(u.path(name), []byte(text), 0o644)) }

// await returns once a file is there and is not the given older one.
func (u user) await(name string, old os.FileInfo) os.FileInfo {
	u.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if info, err := os.Stat(u.path(name)); err == nil && (old == nil || !info.ModTime().Equal(old.ModTime())) {
			return info
		}
	}
	u.t.Fatalf("%s was not written", name)
	return nil
}

type process struct {
	user
	*exec.Cmd
	line           string
	stdout, stderr bytes.Buffer
}

// start splits the command line at spaces.
func (u user) start(line string) *process {
	u.t.Helper()
	binary, err := u.binary()
	u.must(err)
	p := &process{user: u, line: line, Cmd: exec.CommandContext(u.t.Context(), binary, strings.Fields(line)...)}
	p.Env = append(append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", configVariable+"="+u.path("config")), u.env...)
	p.Dir, p.Stdin, p.Stdout, p.Stderr = u.home, strings.NewReader(u.stdin), &p.stdout, &p.stderr
	u.must(p.Start())
	return p
}

// exits waits for the given status, and for each phrase on standard error.
func (p *process) exits(status int, phrases ...string) *process {
	p.t.Helper()
	err := p.Wait()
	if p.ProcessState.ExitCode() != status || strings.Contains(p.stderr.String(), "goroutine ") {
		p.t.Fatalf("gpulife %s: %v, want status %d\n%s", p.line, err, status, &p.stderr)
	}
	contains(p.t, p.stderr.String(), phrases...)
	return p
}

// output is that of a command that succeeds.
func (u user) output(line string) string {
	u.t.Helper()
	return u.start(line).exits(0).stdout.String()
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

// result spells out the JSON of a run, so that renaming a field fails here.
type result struct {
	Generation, Population         int64
	BBox, Displacement             []int64
	Checksum, Rule, Engine, Device string
	Grid                           string
	Seed                           *uint64
	Period                         *int64
	Seconds, Verified              float64
}

func (u user) run(line string) result {
	u.t.Helper()
	return decode[result](u.t, u.output("run --json "+line))
}

func (r result) state() string {
	return fmt.Sprintf("%s %s: generation %d, %d cells in %v, checksum %s",
		r.Rule, r.Grid, r.Generation, r.Population, r.BBox, r.Checksum)
}

func sameState(t *testing.T, got, want result) {
	t.Helper()
	if got.state() != want.state() {
		t.Errorf("got  %s\nwant %s", got.state(), want.state())
	}
}
