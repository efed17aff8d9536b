package cli

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"gpulife/internal/testkit/assert"
)

const gollyFolder = "/usr/share/golly/"

// gollyPatterns has each file, the power of two to run it for, and Golly's algorithm if it has more states.
// Each takes Golly about a second or more, but for wolfram22 and Lidka, which never do.
const gollyPatterns = `
HashLife/broken-lines.mc 21
HashLife/catacryst.mc 25
HashLife/demonoid-c512-hashlife-friendly.mc.gz 17
HashLife/gotts-dots.mc 22
HashLife/hashlife-oddity1.mc 15
HashLife/hashlife-oddity2.mc 15
HashLife/hexadecimal.mc.gz 16
HashLife/jagged.mc 21
HashLife/jagged2.mc 18
HashLife/linear-propagator-p237228340.mc.gz 22
HashLife/loafer-gun-p8388608-linear.mc.gz 19
HashLife/logarithmic-width.mc 26
HashLife/metacatacryst.mc 27
HashLife/metapixel-galaxy.mc.gz 20
HashLife/metapixel-p216-gun.mc.gz 17
HashLife/metapixel-parity64.mc.gz 20
HashLife/mosquito5.mc 15
HashLife/nick-gotts-1.mc 19
HashLife/nick-gotts-2.mc 23
HashLife/puzzle.mc 15
HashLife/ruler.mc 41
HashLife/totalperiodic.mc 20
HashLife/triple-Snark-wick-extruder.rle.gz 13
HashLife/unlimited-novelty.mc 16
HashLife/wedge-grow.mc 27
HashLife/wolfram22.mc 30
Generations/Delta.rle 12 Generations
Life-Like/coral.rle 14
Life/Breeders/switch-engine-ping-pong.rle 23
Life/Guns/golly-ticker.rle 21
Life/Miscellaneous/Cambrian-Explosion.rle 26
Life/Miscellaneous/twinprimes.rle 19
Life/Signal-Circuitry/Turing-Machine-3-state.rle 21
Loops/Evoloop.rle 14 RuleLoader
Self-Rep/JvN/Hutton-replicator.rle 16 JvN
WireWorld/primes.mc 21 RuleLoader
Life/Methuselahs/lidka-predecessor.rle 15
`

// BenchmarkGolly times the default engine against the best of Golly's, and against our own, from start to exit.
func BenchmarkGolly(b *testing.B) {
	binary := assert.Must(fullBinary())(b)
	var logs, rows float64
	for line := range strings.Lines(strings.TrimSpace(gollyPatterns)) {
		words := append(strings.Fields(line), "HashLife")
		file, algorithm := gollyFolder+"Patterns/"+words[0], words[2]
		generations := strconv.FormatInt(1<<assert.Must(strconv.Atoi(words[1]))(b), 10)
		b.Run(filepath.Base(file), func(b *testing.B) {
			var golly, auto, best timing
			for b.Loop() {
				theirs := []string{"bgolly", "-s", gollyFolder + "Rules/", "-M", "4000", "-m", generations, "-a"}
				golly.keepFaster(b, append(theirs, algorithm, file)...)
				if algorithm == "HashLife" {
					golly.keepFaster(b, append(theirs, "QuickLife", asRLE(b, file))...)
				}
				ours := []string{binary, "run", file, "--gens", generations, "--json", "--engine"}
				auto.keepFaster(b, append(ours, "auto")...)
				for _, engine := range []string{"hash", "cpu", "gpu"} {
					best.keepFaster(b, append(ours, engine)...)
				}
			}
			if auto.population != golly.population || best.population != golly.population {
				b.Fatalf("the populations differ: %+v, %+v, %+v", golly, auto, best)
			}
			for unit, value := range map[string]float64{
				"ns/op": 0, "times-golly": golly.seconds / auto.seconds, "s-best": best.seconds,
				"s-golly": golly.seconds, "s-auto": auto.seconds,
				"MiB-golly": golly.mebibytes, "MiB-auto": auto.mebibytes,
			} {
				b.ReportMetric(value, unit)
			}
			logs += math.Log(golly.seconds / auto.seconds)
			rows++
		})
	}
	fmt.Printf("geometric mean: %.2f times Golly's speed\n", math.Exp(logs/rows))
}

// asRLE converts a macrocell file, which QuickLife cannot read.
func asRLE(b *testing.B, file string) string {
	if !strings.Contains(file, ".mc") {
		return file
	}
	converted := filepath.Join(b.TempDir(), "start.rle")
	assert.OK(b, exec.Command("bgolly", "-a", "HashLife", "-m", "0", "-o", converted, file).Run())
	return converted
}

type timing struct {
	seconds, mebibytes float64
	population         string
}

// printedPopulation is on bgolly's last line, or in our JSON.
var printedPopulation = regexp.MustCompile(`(?:: ([\d,]+)\n$|"population":(\d+))`)

// keepFaster runs a command, and stops it once it is the slower.
func (t *timing) keepFaster(b *testing.B, command ...string) {
	// A child of this process would report our peak memory as its own. A timeout of 0 is none.
	wrapper := []string{"-f", "%M", "timeout", "--foreground", "-s", "KILL", fmt.Sprint(t.seconds)}
	var printed, report bytes.Buffer
	run := exec.Command("/usr/bin/time", append(wrapper, command...)...)
	run.Stdout, run.Stderr = &printed, &report
	began := time.Now()
	err := run.Run()
	seconds := time.Since(began).Seconds()
	if t.seconds > 0 && (seconds >= t.seconds || err != nil) {
		return
	}
	found, words := printedPopulation.FindStringSubmatch(printed.String()), strings.Fields(report.String())
	if err != nil || found == nil {
		b.Fatalf("%v: %v\n%s%s", command, err, &printed, &report)
	}
	kibibytes := assert.Must(strconv.ParseFloat(words[len(words)-1], 64))(b)
	*t = timing{seconds, kibibytes / 1024, strings.ReplaceAll(found[1]+found[2], ",", "")}
}
