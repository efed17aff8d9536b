package cli

import (
	"fmt"
	"testing"
)

const gunAtABillion = "gosper-gun --gens 1073741824"

func TestHashAndAutoReachABillionGenerations(t *testing.T) {
	u := newUser(t)
	for _, engine := range []string{"hash", "auto"} {
		text := u.output("run --json --engine " + engine + " " + gunAtABillion)
		contains(t, text, `"population":178957021`, `"checksum":null`, `"engine":"hash"`, " thread")
	}
	contains(t, u.output("run "+gunAtABillion), "checksum    none, as there are too many cells")
	contains(t, u.output("render --json -o gun.png "+gunAtABillion), `"engine":"hash"`)
	sameState(t, u.run("acorn --gens 5206 --engine hash"), u.run("acorn --gens 5206 --engine cpu"))
	u.binary = headlessBinary
	contains(t, u.output("run --json "+gunAtABillion), `"population":178957021`, `"engine":"hash"`)
}

func TestHashRefusesWhatItCannotDo(t *testing.T) {
	u := newUser(t)
	for line, phrase := range map[string]string{
		"run glider --gens 1 --size 64":         "only on the unbounded plane",
		"verify --size 64":                      "only on the unbounded plane",
		"render --size 64 -o a.png":             "only on the unbounded plane",
		"run glider --gens 1 --kernel portable": "is for --engine cpu, not hash",
		"run glider --gens 1 --device 0":        "is for --engine gpu, not hash",
		"bench --edges torus":                   "HashLife only the 3x3 neighbourhood on the unbounded plane",
	} {
		u.start(line+" --engine hash").exits(exitUsage, phrase)
	}
}

func TestOverflowSavesTheLastWholeGeneration(t *testing.T) {
	u := newUser(t)
	// Under this rule a cell becomes a solid square, which grows at the speed of light.
	u.write("dot.rle", "x = 1, y = 1, rule = B12345678/S012345678\no!")
	p := u.start("run dot.rle --engine hash --gens 1e12 -o dot.mc --json").exits(exitFailed, "outgrown", "in dot.mc")
	got := decode[result](t, p.stdout.String())
	// The next square would have over 2^63 cells.
	if side := 2*got.Generation + 1; side != 3_037_000_499 || got.Population != side*side {
		t.Errorf("got %s", got.state())
	}
	sameState(t, u.run("dot.mc --gens 0"), got)
}

func TestATreeThatCannotBeExpandedIsSavedAsAMacrocell(t *testing.T) {
	u := newUser(t)
	for name, generations := range map[string]int64{"a.rle": 1e12, "b.npy": 3e7} {
		kept := fmt.Sprintf("%s-%d.mc", name[:1], generations)
		line := fmt.Sprintf("run gosper-gun --json --gens %d -o %s", generations, name)
		p := u.start(line).exits(exitFailed, "cannot save", "saved in "+kept)
		sameState(t, u.run(kept+" --gens 0"), decode[result](t, p.stdout.String()))
	}
}

func TestHashRecordsStatsAndFindsRepeats(t *testing.T) {
	u := newUser(t)
	u.run("gosper-gun --gens 900000000 --every 300000000 --stats gun.csv")
	// The gun adds a glider of five cells every 30 generations.
	contains(t, u.read("gun.csv"), "\n0,36\n300000000,50000036\n600000000,100000036\n900000000,150000036\n")
	for _, name := range []string{"diehard", "pulsar", "glider"} {
		got, want := u.run(name+" --until-stable --engine hash"), u.run(name+" --until-stable --engine cpu")
		sameState(t, got, want)
		if *got.Period != *want.Period {
			t.Errorf("%s has period %d, not %d", name, *got.Period, *want.Period)
		}
	}
	u.run("gosper-gun --gens 1e12 -o gun.mc")
	if got := u.run("gun.mc --until-stable --gens 300"); got.Period != nil || got.Generation != 1e12+300 {
		t.Errorf("a gun repeats: %+v", got)
	}
	// Each level of this file is four of the last: 2^50 blinkers, which have no checksum.
	text := "[M2]\n$$$...***$\n"
	for level := 4; level <= 28; level++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	u.write("blinkers.mc", text)
	if got := u.run("blinkers.mc --until-stable"); got.Population != 3<<50 || got.Generation != 0 || *got.Period != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestHashSavesCheckpointsAndStopsWhenInterrupted(t *testing.T) {
	u := newUser(t)
	const soup = "--size 1024 --edges infinite --seed 1 "
	p := u.start("run --json --engine hash --gens 1e12 -o a.mc --checkpoint-every 50ms " + soup)
	u.await("a.mc", nil)
	u.must(p.interrupt())
	got := decode[result](t, p.exits(exitInterrupted, "saved in a.mc").stdout.String())
	sameState(t, got, u.run(fmt.Sprint(soup, "--engine cpu --gens ", got.Generation)))
	sameState(t, u.run("a.mc --gens 0"), got)
}

func TestVerifySaysWhatItCheckedOfHash(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	contains(t, u.output("verify --engine hash --time 1ms"), "the unbounded plane", "3 long cases by the CPU engine")
	if got := u.run("glider --gens 5000 --engine hash --verify"); got.Verified != 1 {
		t.Errorf("verified %v", got.Verified)
	}
	got := decode[struct {
		result
		Patches   int
		Unchecked int64 `json:"unchecked_generations"`
	}](t, u.output("run --json --verify "+gunAtABillion))
	if got.Population != 178_957_021 || got.Verified > 0.01 || got.Patches == 0 || got.Unchecked < 1e9 {
		t.Errorf("got %+v", got)
	}
}

func TestBenchTimesHashBesideGolly(t *testing.T) {
	u := newUser(t)
	u.run("--size 256 --edges infinite --seed 1 --gens 0 -o soup.rle")
	type row struct {
		Engine, Checksum string
		Population       int64
		Versus           float64 `json:"vs_golly_hash"`
	}
	rowsOf := func(line string) []row {
		return decode[struct{ Rows []row }](t, u.output("bench --json --repeats 1 --time 1ms "+line)).Rows
	}
	rows, want := rowsOf("soup.rle --gens 1024 --engine hash,golly-hash"), u.run("soup.rle --gens 1024 --engine cpu")
	for i, engine := range []string{"hash", "golly-hash"} {
		if got := rows[i]; got.Engine != engine || got.Population != want.Population || got.Versus <= 0 {
			t.Errorf("got %+v, want %d cells", got, want.Population)
		}
	}
	if got := rowsOf("--engine hash " + gunAtABillion)[0]; got.Population != 178_957_021 || got.Checksum != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAPeriodicUniverseJumpsToTheGoal(t *testing.T) {
	u := newUser(t)
	// A glider goes round this torus in 960 generations.
	periods := map[string]int64{"pulsar": 3, "pulsar --size 40 --edges dead": 3, "glider --size 48x20": 960}
	for start, period := range periods {
		want := u.run(fmt.Sprintf("%s --engine ref --gens %d", start, int64(1e12+1)%period))
		want.Generation = 1e12 + 1
		for _, engine := range []string{"gpu", "cpu", "ref"} {
			sameState(t, u.run(start+" --gens 1000000000001 --engine "+engine), want)
		}
	}
	sameState(t, u.run("glider --gens 1e12 --engine gpu"), u.run("glider --gens 1e12 --engine hash"))
	contains(t, u.output("run pulsar --gens 1e9 --engine cpu"), "generations, as the universe repeats")
	contains(t, u.output("render pulsar --size 40 --gens 1e12 --engine cpu -o a.png --json"), `"engine":"cpu"`)
	u.run("pulsar --gens 3e9 --every 1e9 --stats a.csv --engine cpu")
	contains(t, u.read("a.csv"), "\n0,48\n1000000000,56\n2000000000,72\n3000000000,48\n")
}
