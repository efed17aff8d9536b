package cli

import "testing"

func TestDevicesAndLinksLoseNothing(t *testing.T) {
	u := newUser(t)
	u.start("run acorn --gens 1 -o /dev/full").exits(1, "no space")
	u.start("run acorn --gens 1 -o a.rle --stats /proc/self/cwd/a.rle").exits(2, "overwrite")
	unsaved := u.start("run acorn --gens 1 --engine cpu -o /dev/full").exits(1, "no space")
	contains(t, unsaved.stdout.String(), "population  8")
	printed := u.output("run diehard --until-stable --engine cpu --stats /dev/stdout")
	contains(t, printed, "\n130,0\n", "dead at generation 130")
}

func TestTheWindowSaysThatThereIsNoDisplay(t *testing.T) {
	newUser(t).start("acorn").exits(1, "display", "gpulife run")
}
