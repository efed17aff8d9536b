package cli

import "testing"

func TestRunCountsStatesAndRefusesWhatAFamilyLacks(t *testing.T) {
	u := newUser(t)
	contains(t, u.output("run soup:benchseed:0 --rule 345/2/4 --gens 50 --engine cpu --json"),
		`"population":199,"states":[70,65,64],`)
	contains(t, u.output("run soup:benchseed:0 --rule LifeHistory --gens 50 --engine hash"),
		"population  411\nalive       50\nstates      50 in state 1; 361 in state 2\n")
	contains(t, u.output("identify glider --rule LifeHistory"), "xq4_153")
	u.start("run --rule R2,C2,S3,B3:K64*,64 --gens 1").exits(exitUsage, "Larger than Life")
	u.start("run acorn --rule R2,C2,S3,B3 --gens 1 --engine hash").exits(exitUsage, "Larger than Life")
	u.start("search --soups 1 --rule 345/2/4").exits(exitUsage, "345/2/4 is a Generations rule")
}
