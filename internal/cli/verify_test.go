package cli

import "testing"

func TestVerifyPassesRightEngines(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	contains(t, u.output("verify --seed 1 --time 1ms"), "OK", "33 cases", "5 rules, 1 kernel;", "gpu")
	contains(t, u.output("verify --seed 1 --engine cpu --time 1s --json"), `"ok":true`)
	contains(t, u.output("verify gosper-gun --size 60x40 --gens 200"), "200 generations: every cell")
	contains(t, u.output("verify --size 20000 --gens 8 --engine cpu"), "sampled patches", "% of")
	if got := u.run("acorn --gens 300 --verify --stats a.csv --every 7"); got.Verified != 1 || got.Generation != 300 {
		t.Errorf("got %+v", got)
	}
}

func TestVerifySaysWhichEngineCheckedWhat(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	// This kernel's short pass is quick to compile.
	const soup = "--rule B3/S23:T3000+70,2000 --seed 1 --gens 400 --kernel strips-g4-w8-r2-h256-l8"
	got := decode[coverageReport](t, u.output("run --verify --json "+soup))
	if got.Verified != 1 || got.ByCPU != 1 || got.ByReference <= 0 || got.ByReference > 0.1 ||
		got.Patches == 0 || !got.MissEdges || got.CPUStopped != "" {
		t.Errorf("got %+v", got)
	}
	contains(t, u.output("verify glider --gens 40 --json"),
		`"verified":1,"verified_by_reference":1,"verified_by_cpu":1`)
	contains(t, u.output("run glider --gens 40 --verify"), "every cell by the CPU engine; every cell by the reference")
	contains(t, u.output("run glider --gens 40 --verify --engine cpu --json"),
		`"verified":1,"verified_by_reference":1,"verified_by_cpu":0`)
}

func TestTheSuiteKeepsToTheMemoryBudget(t *testing.T) {
	newUser(t).start("verify --engine cpu --time 1ms --max-memory 1KiB").exits(1, "memory")
}
