package cli

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestAdviceIsNotForAChosenEngineOrForJSON(t *testing.T) {
	for line, wanted := range map[string]bool{
		"": true, "--json": false, "--engine gpu": false, "--device 0": false, "--kernel columns-g16-w4-r3": false,
	} {
		var flags engineFlags
		var asJSON bool
		command := &cobra.Command{}
		flags.define(command)
		addJSONFlag(command, &asJSON)
		assert.OK(t, command.ParseFlags(strings.Fields(line)))
		b := machine.Backend{Engine: machine.GPU, DeviceName: "llvmpipe (LLVM 15.0.6, 256 bits)"}
		flags.progressFor(command, &b, life.Rule{}, asJSON)
		if watched := b.Made != nil; watched != (wanted && b.SlowerThanCPU(life.Rule{})) {
			t.Errorf("%q: the job is watched for advice: %v", line, watched)
		}
	}
}

func TestABarsRateCountsTheTimeBeforeItAppears(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	bar := newTerminalBar(&out, "gen", 1e6)
	time.Sleep(quietStart + time.Millisecond)
	const done = 10_000
	bar.Set(done)
	match := regexp.MustCompile(`(\d+) gen/s`).FindStringSubmatch(out.String())
	if match == nil {
		t.Fatalf("no rate in %q", out.String())
	}
	if rate, err := strconv.ParseFloat(match[1], 64); err != nil || rate > done/quietStart.Seconds() {
		t.Errorf("%d generations in over %v show as %q", done, quietStart, out.String())
	}
}
