package cli

import (
	"fmt"
	"strings"
	"testing"
)

// Go and its threads take about 800 MB under the limits up to 1,000 MB, and 1,300 MB under the others.
func TestALimitOnAddressSpaceGivesAResultOrAShortError(t *testing.T) {
	const soup = " --size 300 --seed 1 --gens 20"
	for _, c := range []struct {
		megabytes int
		line      string
		status    int
		phrase    string
	}{
		{1000, "info", 0, ""},
		{1000, "run" + soup, 0, "too low for a graphics driver"},
		{1000, "run --engine gpu" + soup, exitFailed, "--engine cpu"},
		{1000, "run --engine ref --size 30000 --gens 1", exitFailed, "ulimit -v"},
		{1000, "run --engine cpu --size 40000 --gens 1 --max-memory 8GiB", exitFailed, "ulimit -v"},
		{1000, "verify" + soup, 0, "CPU engine"},
		{1000, "render -o a.png" + soup, exitFailed, "ulimit -v"},
		{1000, "bench --size 256 --gens 4 --repeats 1 --time 1ms --engine cpu", 0, ""},
		{1600, "run" + soup, 0, "ulimit -v"},
		{2200, "run --engine gpu --verify" + soup, 0, ""},
		{2200, "run --engine gpu --size 90000 --gens 1 --max-memory 8GiB", exitFailed, "ulimit -v"},
		{2200, "render -o a.png --scale 50" + soup, exitFailed, "too low for a picture"},
	} {
		// What the threads need grows with the cores.
		p := newUser(t).with("GOMAXPROCS=2").with("LP_NUM_THREADS=2").
			shell(fmt.Sprintf("prlimit --as=%d000000 $0 %s", c.megabytes, c.line)).exits(c.status, c.phrase)
		if strings.Count(p.stderr.String(), "\n") > 3 {
			t.Errorf("%+v printed:\n%s", c, &p.stderr)
		}
	}
}

// Go starts its heap at a random place, and sometimes takes 64 MiB more for it. On two cores,
// Go itself can therefore crash under any limit that gpulife is sure to refuse.
func TestALimitWithNoRoomForTheThreadsIsRefused(t *testing.T) {
	newUser(t).with("GOMAXPROCS=64").shell("prlimit --as=920000000 $0 info").exits(exitFailed, "too low for gpulife")
}
