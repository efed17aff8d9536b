package cli

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// shapeDigest hashes the runs of a plaintext file as "y x length" lines.
func shapeDigest(plaintext string) string {
	var runs []byte
	rows := slices.DeleteFunc(strings.Split(plaintext, "\n"), func(row string) bool {
		return strings.HasPrefix(row, "!")
	})
	for y, row := range rows {
		x := 0
		for run := range strings.SplitSeq(row, ".") {
			if run != "" {
				runs = fmt.Appendf(runs, "%d %d %d\n", y, x, len(run))
			}
			x += len(run) + 1
		}
	}
	digest := sha256.Sum256(runs)
	return fmt.Sprintf("%x", digest[:8])
}

func TestUnusualFilesRunAsTheyAreMeant(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct {
		name, text string
		// The populations are at generations 0 and 4, and the digest at 4.
		before, after int64
		digest        string
	}{
		{"block-tag-tight.lif", "#Life 1.05\n#P-8 -3\n.**\n**.\n.*.\n#P9 4\n***\n", 8, 11, "9bc1bb4d207d6c7f"},
		{"rule-tag-tight.lif", "#Life 1.05\n#R23/36\n#P 0 0\n***\n*.*\n.*.\n", 6, 15, "23bf9b16805d1c75"},
		{"zeros-for-cells.cells", "!Name: ring\n..00..\n.0..0.\n..00..\n", 6, 6, "64583b0521b887ec"},
		{"name-with-minus.rle", "x = 3, y = 1, rule = Conway--\n3o!\n", 3, 0, "e3b0c44298fc1c14"},
		{"corner-tag.rle", "#R -40 25\nx = 3, y = 2\n3o$bo!\n", 4, 8, "85512a3581946628"},
		{"grid-of-A.txt", ".AA.\nA..A\n.A.A\n..A.\n", 7, 7, "11003ee16ce53fe8"},
		{"grid-other-mark.txt", ".x..x\nx....\nx...x\nxxxx.\n", 9, 9, "3b7bc231987fb0fd"},
		{"z-cells.rle", "x = 9, y = 3, rule = B3/S23\nbo5bzz$bbo4bzz$3o!\n", 9, 9, "d42a31850c1aa0b8"},
		{"words-after-rule.rle",
			"x = 3, y = 3, rule = B36/S23 (HighLife)\n3o$obo$bo!\n", 6, 15, "23bf9b16805d1c75"},
		{"rule-alias.rle", "x = 4, y = 3, rule = LeapLife\nb3o$2obo$bo!\n", 7, 11, "b18d87aa093bc0fc"},
		{"hex-letters.rle", "x = 4, y = 3, rule = B2o/S2m34H\n3o$ob2o$b2o!\n", 8, 18, "06edb33933744b59"},
		{"two-state.mcl", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .AA$AA$.A\n", 5, 8, "9255b0afeceb3c98"},
	} {
		u.write(c.name, c.text)
		before := u.run(c.name + " --engine cpu --gens 0").Population
		after := u.run(c.name + " --engine cpu --gens 4 -o out.cells").Population
		if digest := shapeDigest(u.read("out.cells")); before != c.before || after != c.after || digest != c.digest {
			t.Errorf("%s: %d cells, then %d with the digest %s; want %d, %d and %s",
				c.name, before, after, digest, c.before, c.after, c.digest)
		}
	}
}

func TestACornerTagPlacesAnRLE(t *testing.T) {
	got := newUser(t).typing("#R -40 25\nx = 3, y = 2\n3o$bo!").run("- --engine cpu --gens 0")
	if !slices.Equal(got.BBox, []int64{-40, 25, 3, 2}) {
		t.Errorf("the cells are at %v", got.BBox)
	}
}

func TestMatricesZipsAndSuperRulesRunAsTheSameRLE(t *testing.T) {
	const rle = "3o2bobo$2bob2o$o2b2obo$b3o3bo!"
	u := newUser(t)
	var zipped strings.Builder
	archive := zip.NewWriter(&zipped)
	member, err := archive.Create("folder/a.rle")
	u.must(err)
	_, err = io.WriteString(member, rle)
	u.must(err)
	u.must(archive.Close())
	want := u.typing(rle).run("- --engine cpu --gens 9")
	for _, text := range []string{
		"11100101\n00101100\n10011010\n01110001\n",
		"1,1,1,0,0,1,0,1\n0,0,1,0,1,1,0,0\n1,0,0,1,1,0,1,0\n0,1,1,1,0,0,0,1\n",
		"1 1 1 0 0 1 0 1\n0 0 1 0 1 1 0 0\n1 0 0 1 1 0 1 0\n0 1 1 1 0 0 0 1\n",
		"x = 8, y = 4, rule = LifeSuper\nAGM2HpA.W$2BC.2E$I2X2K.O$.3Q3.S!",
		zipped.String(),
	} {
		u.write("pattern", text)
		sameState(t, u.run("pattern --rule B3/S23 --engine cpu --gens 9"), want)
	}
}

func TestFilesThatWouldBeMisreadAreRefusedByName(t *testing.T) {
	u := newUser(t)
	for text, says := range map[string]string{
		"x = 4, y = 3, rule = B3/S2a2-i3\nb3o$2obo$bo!":                "given twice",
		"!Name: ring\n..OO..\n.0..O.\n..OO..":                          "not a zero",
		"#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L AB":       `family "Cyclic CA"`,
		"local g = golly()\ng.putcells(g.parse([[\nbo$2bo$3o!\n]]))":   "script",
		"from glife import *\np = pattern(\"\"\"\nbo$2bo$3o!\n\"\"\")": "script",
	} {
		u.write("pattern", text)
		u.start("run pattern --engine cpu --gens 1").exits(1, says)
	}
}

func TestLongNamesSurviveConversion(t *testing.T) {
	u := newUser(t)
	long := strings.Repeat("é", 2499)
	info := "#N " + long + "n\n#O " + long + "a\n#C " + long + "c\n"
	u.write("a.rle", info+"3o!")
	for _, file := range []string{"b.cells", "b.lif"} {
		u.output("run a.rle --engine cpu --gens 0 -o " + file)
		u.output("run " + file + " --engine cpu --gens 0 -o c.rle")
		contains(t, u.read("c.rle"), info)
	}
}

func TestPlaintextTooWideForGollyIsSavedWithAWarning(t *testing.T) {
	u := newUser(t)
	u.write("wide.rle", "o19998bo$o!")
	u.start("run wide.rle --engine cpu --gens 0 -o wide.cells").
		exits(0, "warning: wide.cells", "20000 cells wide", "Golly")
	if p := u.start("run wide.rle --engine cpu --gens 0 -o copy.rle").exits(0); p.stderr.Len() > 0 {
		t.Errorf("saving RLE printed %q", &p.stderr)
	}
	sameState(t, u.run("wide.cells --engine cpu --gens 0"), u.run("wide.rle --engine cpu --gens 0"))
}
