package cli

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestUsersTextCannotControlTheTerminal(t *testing.T) {
	const controls = "\x1b\a\x7f\u009b\u202e"
	const name = "é" + controls + "[31m"
	u := newUser(t)
	u.write(name+".rle", "#N "+name+"\n#C "+name+"\nx = 3, y = 1\n3o")
	u.write("other.json", `{"device":"\u001b\u009b","processor":"\u0007","rule":"\u001b",
		"rows":[{"engine":"\u001b","edges":"torus","size":8,"generations":4,"error":"\u009b"}]}`)
	const smallBench = " --engine cpu --gens 4 --repeats 1 --time 1ms"
	for line, status := range map[string]int{
		"render glider --engine cpu -o " + name + "\x9b.png":       0,
		"run " + name + ".rle --engine cpu --gens 1 --seed 1 -o -": 0,
		"bench " + name + ".rle --compare other.json" + smallBench: 0,
		"bench " + name + ".rle --benchstat" + smallBench:          0,
		"bench " + name + ".rle --json" + smallBench:               0,
		"run glider --gens 1 --engine cpu -o " + name + "/a.rle":   exitFailed,
		"run " + name + ".rle --gens 1 --engine cpu --size 1":      exitFailed,
		"run glider --gens 1 --rule " + name:                       exitUsage,
		"run glider --" + name:                                     exitUsage,
	} {
		p := u.start(line).exits(status)
		said := p.stdout.String() + p.stderr.String()
		if strings.ContainsAny(said, controls) || !utf8.ValidString(said) {
			t.Errorf("%q printed %q", line, said)
		}
	}
	printed := u.output("render glider --engine cpu --json -o " + name + ".png")
	if got := decode[renderReport](t, printed).File; got != name+".png" || strings.ContainsAny(printed, controls) {
		t.Errorf("the JSON is %q", printed)
	}
}
