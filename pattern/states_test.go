package pattern_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/cells/snapshot"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func ruleOf(t testing.TB, text string) life.Rule {
	t.Helper()
	rule, _, err := life.ParseRule(text)
	assert.OK(t, err)
	return rule
}

// everyState has runs of random states and lengths, across the edges of tiles.
func everyState(t testing.TB, rule life.Rule) life.Engine {
	random := rand.New(rand.NewPCG(1, 2))
	area := life.Rect{X: -70, Y: -5, Width: 400, Height: 12}
	cells := assert.Must(life.NewBitmap(area))(t)
	for range 2000 {
		stretch := life.Rect{X: area.X + random.Int64N(400), Y: area.Y + random.Int64N(12), Height: 1}
		stretch.Width = 1 + random.Int64N(1+random.Int64N(9))
		cells.SetArea(stretch, uint8(random.IntN(rule.States())))
	}
	engine := assert.Must(cpuref.New(life.Config{Rule: rule}))(t)
	assert.OK(t, engine.Write(background, cells))
	return engine
}

func TestEveryFormatKeepsStatesAndRuleOrRefuses(t *testing.T) {
	// No file on this machine may take the place of the rule that was saved.
	folder := t.TempDir()
	useRuleFolders(t, folder)
	for _, name := range []string{"Mine", "WireWorld"} {
		putFile(t, filepath.Join(folder, name+".rule"), ruleFile(name, 40))
	}
	rules := []life.Rule{
		assert.Must(life.ParseRuleFile(ruleFile("Mine", 30) + oddText))(t),
		assert.Must(life.ParseRuleFile(ruleFile("Life", 2) + oddText))(t),
	}
	for _, text := range []string{"LifeHistory", "LifeSuper", "/2/3", "23/3/256", "WireWorld", "R2,C5,S2-3,B3"} {
		rules = append(rules, ruleOf(t, text))
	}
	for _, rule := range rules {
		engine := everyState(t, rule)
		header := pattern.HeaderOf(engine, pattern.Info{Comments: []string{`@ "@RULE Other"`}})
		check := func(kind string, file string) {
			again := read(t, file)
			sameHeader := again.Rule == rule && slices.Equal(again.Comments, header.Comments)
			if !sameHeader || !slices.Equal(runsOf(t, again), runsOf(t, engine)) || again.Warnings != nil {
				t.Errorf("%v in format %v came back as %+v with %q", rule, kind, again.Header, again.Warnings)
			}
		}
		for format := pattern.RLE; format <= pattern.NPY; format++ {
			var out bytes.Buffer
			err := pattern.Write(background, &out, format, engine, header)
			flat := slices.Contains([]pattern.Format{pattern.Plaintext, pattern.Life106, pattern.PBM}, format)
			if !flat || rule.States() == 2 {
				assert.OK(t, err)
				check(fmt.Sprint(format), out.String())
			} else if err == nil || out.Len() > 0 {
				t.Errorf("%v in format %v: %d bytes and %v, want a refusal", rule, format, out.Len(), err)
			}
		}
		if rule.States() > 2 {
			var out bytes.Buffer
			picture := pattern.Picture{Header: header, CellPixels: 1, Cells: engine}
			assert.OK(t, picture.WritePNG(&out, image.NewGray(image.Rect(0, 0, 4, 4))))
			check("PNG", out.String())
		}
	}
}

func TestStatesThatTheHeaderLacksAreNotWritten(t *testing.T) {
	engine := everyState(t, ruleOf(t, "/2/3"))
	tree := read(t, written(t, pattern.Macrocell, engine, pattern.HeaderOf(engine, pattern.Info{})))
	for format := pattern.RLE; format <= pattern.NPY; format++ {
		for _, cells := range []life.Reader{engine, tree} {
			if err := pattern.Write(background, &bytes.Buffer{}, format, cells, pattern.Header{}); err == nil {
				t.Errorf("format %v took state 2 under Life", format)
			}
		}
	}
}

func TestOnlyOtherFamiliesNeedSnapshotVersion2(t *testing.T) {
	for text, want := range map[string]uint32{"B36/S23": 1, "/2/3": 2, "R2,C2,S2-3,B3": 2} {
		file := written(t, pattern.Snapshot, read(t, "o!"), pattern.Header{Rule: ruleOf(t, text)})
		if got := binary.LittleEndian.Uint32([]byte(file[len(snapshot.Magic):])); got != want {
			t.Errorf("%s has version %d, want %d", text, got, want)
		}
	}
}

// states shows the runs of a small pattern as "x,y:length*state".
func states(t testing.TB, cells life.Reader) string {
	var words []string
	for _, r := range runsOf(t, cells) {
		words = append(words, fmt.Sprintf("%d,%d:%d*%d", r.x, r.y, r.length, r.state))
	}
	return strings.Join(words, " ")
}

func TestStatesAreReadAsGollySpellsThem(t *testing.T) {
	floats := func(values ...float32) string {
		return string(assert.Must(binary.Append(nil, binary.LittleEndian, values))(t))
	}
	for _, c := range []struct{ text, rule, want string }{
		{"x = 0, y = 0, rule = /2/256\nob2X3pA$.yO!", "", "0,0:1*1 2,0:2*24 4,0:3*25 1,1:1*255"},
		{"x = 0, y = 0, rule = /2/9\n5000H2A!", "", "0,0:5000*8 5000,0:2*1"},
		{"#MCell 4.00\n#GAME Generations\n#RULE /2/30\n#L B2aA$.aX", "", "0,0:1*2 1,0:2*25 1,1:1*1"},
		{"#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#L ABC", "", "0,0:1*1 1,0:1*2 2,0:1*3"},
		{"x = 0, y = 0\nAC!", "345/2/4", "0,0:1*1 1,0:1*3"},
		{"x = 0, y = 0, rule = Nowhere\nAC!", "345/2/4", "0,0:1*1 1,0:1*3"},
		{npyFile(1, "'|u1'", "True", "(2, 2)", "\x01\x02\x00\x03"), "345/2/4", "-1,-1:1*1 -1,0:1*2 0,0:1*3"},
		{npyFile(1, "'<f2'", "False", "(1, 3)", "\x00\x80\x00\x42\xf8\x5b"), "/2/256", "0,0:1*3 1,0:1*255"},
		{npyFile(1, "'<f4'", "False", "(1, 2)", floats(2, 0)), "/2/3", "-1,0:1*2"},
		{npyFile(1, "'<f4'", "False", "(1, 2)", floats(1.5, 0)), "/2/3", "is not a state"},
		{npyFile(1, "'<f4'", "False", "(1, 2)", floats(float32(math.NaN()), 0)), "/2/3", "is not a state"},
		{npyFile(1, "'|i1'", "False", "(1, 1)", "\xff"), "/2/256", "is not a state"},
		{npyFile(1, "'|u1'", "False", "(1, 1)", "\x03"), "/2/3", "end at 2"},
	} {
		p, err := pattern.Options{Rule: c.rule}.Read(strings.NewReader(c.text), "test")
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v, want %s", c.text, err, c.want)
		}
		if err == nil && states(t, p) != c.want {
			t.Errorf("%q reads as %s, want %s", c.text, states(t, p), c.want)
		}
	}
}

func TestStatesUnderAnotherRule(t *testing.T) {
	for _, c := range []struct {
		from, cells, to, want string
		warns                 bool
	}{
		{"LifeHistory", "BACDEF", "B3/S23", "1,0:2*1 4,0:1*1", true},
		{"LifeHistory", "2A", "B3/S23", "0,0:2*1", false},
		{"LifeHistory", "BC", "345/2/4", "1,0:1*1", true},
		{"LifeHistory", "BF", "LifeSuper", "0,0:1*2 1,0:1*6", false},
		{"LifeSuper", "BGH", "LifeHistory", "0,0:1*2 1,0:1*1", true},
		{"345/2/4", "ABC", "LifeHistory", "0,0:1*1", true},
		{"345/2/4", "AB", "/2/3", "0,0:1*1 1,0:1*2", false},
		{"345/2/4", "AC", "/2/3", "have state 3 of 345/2/4, but the states of /2/3 end at 2", false},
		{"WireWorld", "AB", "B3/S23", "have state 2 of WireWorld", false},
	} {
		text := read(t, fmt.Sprintf("x = 0, y = 0, rule = %s\n%s!", c.from, c.cells))
		for _, format := range []pattern.Format{pattern.RLE, pattern.Macrocell, pattern.Snapshot} {
			p, err := read(t, written(t, format, text, text.Header)).Under(background, ruleOf(t, c.to))
			if err != nil {
				if !strings.Contains(err.Error(), c.want) {
					t.Errorf("%+v: %v", c, err)
				}
				continue
			}
			if got := states(t, p); got != c.want || (p.Warnings != nil) != c.warns || (p.Unread != "") != c.warns {
				t.Errorf("%+v in format %v: %s, with %q and %q unread", c, format, got, p.Warnings, p.Unread)
			}
		}
	}
}

func TestHistoryIsPlacedByItsLiveCellsUnderLife(t *testing.T) {
	marked, plain := newEngine(t, "B3/S23:T4,4"), newEngine(t, "B3/S23:T4,4")
	assert.OK(t, read(t, "x = 0, y = 0, rule = LifeHistory\n20BCA!").Place(background, marked))
	assert.OK(t, read(t, "2o!").Place(background, plain))
	if got, want := states(t, marked), states(t, plain); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTurningAddingAndCopyingKeepStates(t *testing.T) {
	p := read(t, "x = 0, y = 0, rule = /2/30\nAB$pA!")
	engine := newEngine(t, "/2/30")
	assert.OK(t, p.Turn(1).Mirror().AddTo(background, engine, 5, 0))
	copied := assert.Must(sparse.Capture(background, engine, engine.Universe().Bounds(), 1<<20))(t)
	if got, want := states(t, copied), "5,0:1*1 6,0:1*25 5,1:1*2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	difference := assert.Must(sparse.Diff(background, p.Turn(1).Mirror(), p))(t)
	if got, want := difference.String(), "cell (1, 0) has state 25 and should have state 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := sparse.ReadSet(background, p); err == nil {
		t.Error("a set took cells with states")
	}
}
