package cli

import (
	"os"
	"testing"
)

func TestARuleFileTravelsWithItsCells(t *testing.T) {
	u := newUser(t)
	u.must(os.Mkdir(u.path("mine"), 0o755))
	u.write("mine/Spark.rule", "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"+
		"010001\n100002\n200000\n")
	u.write("a.rle", "x = 2, y = 1, rule = Spark\nAB!")
	u.start("run a.rle --gens 1").exits(exitFailed, `no "Spark.rule" in`, "gpulife")
	u.start("run glider --rule Spark --gens 1").exits(exitUsage, `no "Spark.rule" in`)
	u.start("run a.rle --rules nowhere --gens 1").exits(exitUsage, "a folder")
	u.start("run a.rle --rules mine --gens 1 -o b.cells").exits(exitUsage, "holds two states")

	want := u.run("a.rle --rules mine --engine cpu --gens 9")
	for _, name := range []string{"b.rle", "b.mc", "b.npy", "b.lifesnap"} {
		u.run("a.rle --rule mine/Spark.rule --engine cpu --gens 4 -o " + name)
		sameState(t, u.run(name+" --rule Spark --engine cpu --gens 5"), want)
	}
	u.output("render a.rle --rules mine --engine cpu --gens 4 -o b.png")
	sameState(t, u.run("b.png --engine cpu --gens 5"), want)
}

func TestATwoStateRuleKeepsOnlyTheLiveCellsOfHistory(t *testing.T) {
	u := newUser(t)
	u.write("a.rle", "x = 3, y = 3, rule = LifeHistory\nBA$.DC$EAAF!")
	u.write("b.rle", "bo$2bo$3o!")
	sameState(t, u.run("a.rle --rule B3/S23 --engine cpu --gens 8"), u.run("b.rle --engine cpu --gens 8"))
	u.start("run a.rle --rule B3/S23 --engine cpu --gens 0").exits(0, "only the live cells")
	u.start("run a.rle --rule B3/S23 --gens 0 -o a.rle").exits(exitUsage, "erase")
}
