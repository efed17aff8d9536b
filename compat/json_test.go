//go:build cgo && linux

package compat

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// jsonFacts lists the path and the type of every value in one JSON object.
func jsonFacts(t *testing.T, source, text string) []string {
	t.Helper()
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%s: %v in %q", source, err, text)
	}
	var facts []string
	for key, value := range object {
		facts = append(facts, valueFacts(t, source+": "+key, value)...)
	}
	return facts
}

func valueFacts(t *testing.T, path string, value json.RawMessage) []string {
	t.Helper()
	switch value[0] {
	case '{':
		facts := []string{path + " object"}
		for _, fact := range jsonFacts(t, path, string(value)) {
			facts = append(facts, strings.Replace(fact, path+": ", path+".", 1))
		}
		return facts
	case '[':
		var items []json.RawMessage
		if err := json.Unmarshal(value, &items); err != nil {
			t.Fatal(err)
		}
		facts := []string{path + " array"}
		for _, item := range items {
			facts = append(facts, valueFacts(t, path+"[]", item)...)
		}
		return facts
	case '"':
		return []string{path + " string"}
	case 't', 'f':
		return []string{path + " boolean"}
	case 'n':
		return []string{path + " null"}
	}
	return []string{path + " number"}
}

const smallBench = "bench --gens 16 --repeats 1 --time 1ms --edges torus "

// jsonCommands between them show every key that a sound machine can.
var jsonCommands = []string{
	"run --size 64 --seed 1 --gens 4 --verify --engine cpu",
	"run glider --until-stable --engine cpu",
	"run acorn --until-stable --gens 4 --engine cpu",
	"run diehard --gens 130 --engine cpu",
	"render --size 64 --seed 1 -o soup.png --engine cpu",
	"verify --size 64 --seed 1 --gens 4 --engine cpu",
	smallBench + "--size 256 --engine cpu,plain --kernel portable",
	"patterns",
	"info",
}

func TestTheReleasedJSONKeysAreKept(t *testing.T) {
	u := newUser(t)
	var facts []string
	for _, line := range jsonCommands {
		facts = append(facts, jsonFacts(t, strings.Fields(line)[0], u.run(line+" --json"))...)
	}
	withoutGPU := u.with("MESA_GL_VERSION_OVERRIDE=4.1").run("info --json")
	facts = append(facts, jsonFacts(t, "info", withoutGPU)...)
	tooLarge, err := output(u.gpulife(smallBench + "--size 1000000000 --engine cpu --json"))
	if err == nil {
		t.Error("bench succeeded on a grid that cannot fit")
	}
	facts = append(facts, jsonFacts(t, "bench", tooLarge)...)
	checkPins(t, "json.txt", facts)
}

func TestTheJSONCheckNoticesChanges(t *testing.T) {
	const text = `{"ok": true, "seed": 1, "bbox": null, "gpu": {"name": "a"}, "rows": [{"name": "b", "seconds": [1]}]}`
	checkEdits(t, text, func(text string) []string { return jsonFacts(t, "run", text) }, []edit{
		{`"seed": 1, `, "", "run: seed number"},
		{`"seed": 1`, `"seed": "1"`, "run: seed number"},
		{"true", "1", "run: ok boolean"},
		{"null", "[]", "run: bbox null"},
		{`"name": "a"`, "", "run: gpu.name string"},
		{`"name": "b", `, "", "run: rows[].name string"},
		{"[1]", `["1"]`, "run: rows[].seconds[] number"},

		{`"ok": true`, `"ok": false, "new": {}`, ""},
	})
}

// kernels.json has no fixed keys: it maps a device and its driver to a shape.
func TestAReleasedKernelsFileIsRead(t *testing.T) {
	const shape = "columns-g8-w4-r5"
	u := newUser(t)
	var info struct {
		GPU struct {
			Name, Version, Kernel string
			Tuned                 bool
		}
	}
	u.must(json.Unmarshal([]byte(u.run("info --json")), &info))
	released := fmt.Sprintf("%s, OpenGL %s", info.GPU.Name, info.GPU.Version)
	for _, key := range []string{"another device", released} {
		text, err := json.Marshal(map[string]string{key: shape})
		u.must(err)
		u.must(os.WriteFile(u.configFile("kernels.json"), text, 0o644))
		u.must(json.Unmarshal([]byte(u.run("info --json")), &info))
		if used := info.GPU.Tuned && info.GPU.Kernel == shape; used != (key == released) {
			t.Errorf("with %s, info says %+v", text, info.GPU)
		}
	}
}
