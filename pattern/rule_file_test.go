package pattern_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// oddText could be taken for a fence, a quotation, a pattern or a comment, and has a very long line.
var oddText = "@ABOUT\n```\n\t > Gödel \"%d\" \\ \nx = 1, y = 1\n#C\n" + strings.Repeat("é", 40_000) + "\n"

// ruleFile is told from others of its name by its states.
func ruleFile(name string, states int) string {
	return fmt.Sprintf("@RULE %s\n\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:none\n  0,1,0,0,0,1\n",
		name, states)
}

func useRuleFolders(t *testing.T, folders ...string) {
	pattern.SetRuleFolders(folders...)
	t.Cleanup(func() { pattern.SetRuleFolders() })
}

func putFile(t *testing.T, path, text string) string {
	assert.OK(t, os.MkdirAll(filepath.Dir(path), 0o755))
	assert.OK(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestRuleFilesAreFoundInOrder(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	configuration := assert.Must(os.UserConfigDir())(t)
	added, beside := t.TempDir(), t.TempDir()
	useRuleFolders(t, added)
	const cells = "x = 1, y = 1, rule = Seeds:T9\nA!\n"
	path := putFile(t, filepath.Join(beside, "p"), cells)
	check := func(want int) {
		t.Helper()
		p := assert.Must(pattern.Open(path))(t)
		typed, _, err := p.Rules().Parse("seeds")
		if p.Rule.States() != want || p.Universe.Width != 9 || typed != p.Rule || err != nil {
			t.Errorf("got %d states on %v, and %d when typed (%v); want %d",
				p.Rule.States(), p.Universe, typed.States(), err, want)
		}
	}
	check(2)
	for i, folder := range []string{
		filepath.Join(home, ".golly", "Rules"), filepath.Join(configuration, "gpulife", "rules"), added, beside,
	} {
		putFile(t, filepath.Join(folder, "Seeds.rule"), ruleFile("Seeds", 3+i))
		check(3 + i)
	}
	putFile(t, path, zipped(t, "a.rle", cells, "rules/Seeds.rule", ruleFile("Seeds", 7)))
	check(7)
	putFile(t, path, zipped(t, "a.rle", cells+ruleFile("Seeds", 8), "Seeds.rule", ruleFile("Seeds", 7)))
	check(8)
	names := pattern.RuleSearch{Folder: beside}.Names()
	if first := slices.Index(names, "Seeds"); first < 0 || slices.Contains(names[first+1:], "Seeds") {
		t.Errorf("Seeds is not once in %q", names)
	}
}

func TestOnlyATypedRuleMayBeAPath(t *testing.T) {
	root := t.TempDir()
	outside := putFile(t, filepath.Join(root, "Far.rule"), ruleFile("Far", 3))
	inside := filepath.Join(root, "patterns")
	for _, name := range []string{"../Far", `..\Far`, "../Far.rule", outside, strings.TrimSuffix(outside, ".rule")} {
		if p, err := pattern.Open(putFile(t, filepath.Join(inside, "p"), "x=1,y=1,rule="+name+"\no!")); err == nil {
			t.Errorf("%s gave the rule %v", name, p.Rule)
		}
	}
	rule, universe, err := pattern.RuleSearch{}.Parse(outside + ":T8,6")
	if err != nil || rule.String() != "Far" || universe.Height != 6 {
		t.Errorf("got %v on %v, and %v", rule, universe, err)
	}
	if _, _, err := (pattern.RuleSearch{Folder: inside}).Parse("Far"); !strings.Contains(fmt.Sprint(err), inside) {
		t.Errorf("%v does not say where the rule was looked for", err)
	}
}

func TestARuleFileAfterAnRLE(t *testing.T) {
	text := ruleFile("Mine", 3)
	want := assert.Must(life.ParseRuleFile(text))(t)
	whole := "x = 2, y = 1, rule = Mine\nAB!\n\n" + text
	for _, file := range []string{
		whole, strings.ReplaceAll(whole, "\n", "\r\n"), "AB$A!\n" + text, "```\n" + whole + "```\nEnjoy it.\n",
		"> " + strings.ReplaceAll(whole, "\n", "\n> "), strings.Replace(whole, "!", "", 1),
	} {
		if got := read(t, file).Rule; got != want {
			t.Errorf("%q has the rule %q", file, got.Definition())
		}
	}
	if p := read(t, "x = 1, y = 1, rule = B3/S23\no!\n"+text); p.Rule != (life.Rule{}) || p.Unread == "" {
		t.Errorf("another rule's text gave %v, with %q unread", p.Rule, p.Unread)
	}
	p := read(t, whole+"# \x1b]0;title\a\n")
	if saved := written(t, pattern.RLE, p, p.Header); strings.ContainsAny(saved, "\x1b\a") {
		t.Errorf("control characters in %q", saved)
	}
}

func FuzzRuleInPattern(f *testing.F) {
	const cells = "x = 2, y = 1, rule = Mine\nAB!\n"
	fuzzAfter(f, cells, pattern.Macrocell, ruleFile("Mine", 3))
}

func FuzzRuleInComments(f *testing.F) {
	fuzzAfter(f, "[M2]\n#@ ", pattern.RLE, fmt.Sprintf("%q\n1 0 1 2 0\n", ruleFile("Mine", 3)))
}

func TestARuleFileFromAWebPageIsTheSameRule(t *testing.T) {
	plain := strings.ReplaceAll(ruleFile("Web", 3), ",", ", ")
	want := assert.Must(life.ParseRuleFile(plain))(t)
	for _, space := range []string{"\u00a0", "\u2009", "\u3000"} {
		text := strings.ReplaceAll(plain, " ", space)
		alone := assert.Must(life.ParseRuleFile(text))(t)
		carried := read(t, "x = 1, y = 1, rule = Web\nB!\n"+text).Rule
		if alone != want || carried != want {
			t.Errorf("the space %+q gave another rule", space)
		}
	}
}

func TestEveryNameOfARuleFileSurvivesASave(t *testing.T) {
	names := []string{"a,x=1", "a;gen=1", "a,(b)", "a;[b]", "a,#b", "a,//b", "../a", "a[/code]", "[code]a", "a```"}
	for mark := '!'; mark <= '~'; mark++ {
		names = append(names, fmt.Sprintf("%cq", mark), fmt.Sprintf("q%cq", mark), fmt.Sprintf("q%c", mark))
	}
	cells := read(t, "o!")
	for _, name := range names {
		rule, err := life.ParseRuleFile(ruleFile(name, 2))
		if err != nil && !strings.ContainsAny(name, ":,;") {
			t.Errorf("%q: %v", name, err)
		}
		for format := pattern.RLE; format <= pattern.NPY && err == nil; format++ {
			saved := written(t, format, cells, pattern.Header{Rule: rule})
			if p, err := pattern.Read(strings.NewReader(saved), "test"); err != nil || p.Rule != rule {
				t.Errorf("%q did not come back from format %d: %v", name, format, err)
			}
		}
	}
}

func TestAFenceInADescriptionDoesNotEndTheRule(t *testing.T) {
	text := strings.Replace(ruleFile("Ruled", 3), "\n", "\nHeading\n~~~~~~~\n```\n[/code]\n", 1)
	want := assert.Must(life.ParseRuleFile(text))(t)
	for _, post := range []string{"%s", "```\n%s```\nThanks.\n"} {
		if read(t, fmt.Sprintf(post, "x = 1, y = 1, rule = Ruled\nB!\n"+text)).Rule != want {
			t.Errorf("%q gave another rule", post)
		}
	}
}
