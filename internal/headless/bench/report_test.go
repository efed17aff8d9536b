package bench

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"
)

func soupRow(engine string, size int64, rate float64) Row {
	return Row{Engine: engine, Kernel: "k", Size: size, Edges: Torus, Generations: 8, UpdateRate: rate}
}

// holds ignores how many spaces there are.
func holds(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func TestTheTableComparesRatesNotTimes(t *testing.T) {
	row := func(engine string, generations int64, seconds []float64, err error) Row {
		task := Task{Side: 1000, Generations: generations}
		trial := Trial{Candidate: Candidate{Engine: engine, Kernel: "k"}, Task: task}
		return newRow(trial, Timing{Task: task, Seconds: seconds}, err)
	}
	report := Report{Processor: "test", Rows: []Row{
		row(GPU, 600, []float64{0.011, 0.009, 0.01}, nil),
		row(Plain, 2, []float64{0.01}, nil),
		row(CPU, 600, nil, errWrong),
	}}
	report.Rows[0].VersusPlain = report.Rows[0].versus(report.Rows, Plain)
	holds(t, report.Table(), "torus gpu 600 60 G ±10% 300x k", "torus plain 2 200 M", "torus cpu - no figure")
	// Only the columns that have a figure are there.
	holds(t, report.Table(), "spread vs plain kernel")
	if report.Err() == nil || strings.Contains(report.GoFormat(), "=cpu") || strings.Contains(report.Chart(), ", cpu") {
		t.Error("the wrong row was not set apart")
	}
}

func TestThePageNamesTheMachineAndItsResults(t *testing.T) {
	report := Report{
		Version: "1.2.3", Date: "2026-01-02", Device: "Card 9, OpenGL 4.6", Driver: "Maker, OpenGL 4.6",
		Processor: "amd64", ProcessorModel: "Chip 7", Rule: "B3/S23", Tuned: "k",
		Rows:         []Row{soupRow(GPU, 64, 2e9), soupRow(GPU, 256, 3e12), soupRow(CPU, 64, 1e9)},
		Verification: []Check{{GPU, "k", true, "30 cases"}},
	}
	if page := report.Page("a.svg", "a.json"); strings.Contains(page, "busy") {
		t.Errorf("a device with no timer got:\n%s", page)
	}
	report.Rows[1].Busy = 0.97
	holds(t, report.Page("my (1).svg", "a.json"), "# gpulife on Card 9", "**3 T cell updates per second**", "| 1.2.3 |",
		"| 2026-01-02 |", "| Maker, OpenGL 4.6 |", "Chip 7", "| gpu | k | OK | 30 cases |", "k, chosen by tuning",
		"97% of the time at 256x256", "(my%20%281%29.svg)", "(a.json)")
	chart := report.SizeChart()
	holds(t, chart, ">gpu, torus<", ">3 T<", ">256<")
	// The axis runs from 100 M to 10 T, so 1 G is a fifth of the way up.
	holds(t, chart, `<circle cx="104.0" cy="396.8"`)
}

func TestTheFirstReleasesJSONCanBeCompared(t *testing.T) {
	other, err := Load("testdata/first-release.json")
	if err != nil {
		t.Fatal(err)
	}
	theirs := other.Rows[0].UpdateRate
	report := Report{Rule: "B3/S23", Rows: []Row{soupRow(GPU, 256, 4*theirs), soupRow(GPU, 77, 5)}, Compared: other}
	holds(t, report.Table(), "other gpu: llvmpipe", FormatRate(theirs)+" 4x", "77x77 torus gpu 8 5 - - -",
		"1024x1024 infinite cpu 64 - - "+FormatRate(other.Rows[7].UpdateRate))
	holds(t, report.Page("a.svg", "a.json"), "| Driver | | OpenGL 4.5")
	report.Rule = "B36/S23"
	if text := report.Table(); strings.Contains(text, " 4x") || !strings.Contains(text, "other rule: B3/S23") {
		t.Errorf("soups of different rules gave:\n%s", text)
	}
}

func TestPatternsArePairedOnlyIfTheyEndAlike(t *testing.T) {
	ours := Row{Engine: CPU, Pattern: "a.rle", Checksum: "01", Edges: Infinite, Generations: 8, GenerationRate: 6}
	for checksum, lines := range map[string]int{"01": 1, "02": 2} {
		theirs := ours
		theirs.Checksum = checksum
		if got := (Report{Rows: []Row{ours}, Compared: &Report{Rows: []Row{theirs}}}).pairs(); len(got) != lines {
			t.Errorf("checksum %s gave %d lines", checksum, len(got))
		}
	}
}

func TestADamagedOrForeignFileIsRefused(t *testing.T) {
	withRow := func(fields string) string { return `{"processor":"p","rule":"B3/S23","rows":[{` + fields + `}]}` }
	const soup = `"engine":"gpu","size":8,"edges":"torus","generations":1`
	for text, phrase := range map[string]string{
		``: "unexpected end", `{"rows":[`: "unexpected end", `x = 3`: "invalid character", `{} {}`: "invalid character",
		`[1]`: "not an object", `null`: "no rows", `{"generation":5}`: "no rows", `{"rows":[{}]}`: "processor",
		withRow(`"size":"big"`):                                    "rows.size cannot be the JSON string",
		withRow(``):                                                "row 1 has no engine",
		withRow(`"engine":"gpu"`):                                  "no size",
		withRow(`"engine":"gpu","size":8`):                         "edges",
		withRow(`"engine":"gpu","pattern":"a"`):                    "generations",
		withRow(soup):                                              "rate",
		withRow(soup + `,"updates_per_second":-1`):                 "rate",
		withRow(soup + `,"updates_per_second":1e300`):              "rate",
		withRow(soup + `,"error":"` + strings.Repeat("a", 17<<20)): "too large",
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%.100s gave %v, want %q", text, err, phrase)
		}
	}
}

func TestTextFromAFileStaysText(t *testing.T) {
	const text = "\x1b[2J\n\t\u202e</text><b>|[a](b)&\uffff"
	hostile := Report{
		Version: text, Date: text, Device: text, Driver: text, Processor: text, ProcessorModel: text, Rule: text,
		Rows: []Row{
			{Engine: text, Kernel: text, Size: 8, Edges: Torus, Generations: 1, UpdateRate: 1},
			{Engine: text, Pattern: text, Edges: text, Generations: 1, GenerationRate: 1},
			{Engine: GPU, Pattern: text, Edges: text, Generations: 1, Error: text},
		},
	}
	encoded, err := json.Marshal(hostile)
	if err != nil {
		t.Fatal(err)
	}
	hostile.Compared, err = parse(encoded)
	if err != nil {
		t.Fatal(err)
	}
	page := hostile.Page("a.svg", "a.json")
	for _, output := range []string{hostile.Table(), page} {
		if strings.ContainsAny(output, "\x1b\t\u202e") || strings.Contains(output, "2J\n") {
			t.Errorf("control characters are in %q", output)
		}
	}
	if strings.Contains(page, "<b>") || strings.Contains(page, "[a]") || !strings.Contains(page, `\<b\>\|\[a\]`) {
		t.Errorf("Markdown is in:\n%s", page)
	}
	for _, chart := range []string{hostile.Chart(), hostile.SizeChart()} {
		var picture struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(chart), &picture); err != nil {
			t.Fatal(err)
		}
		holds(t, strings.Join(picture.Texts, " "), "</text><b>|[a](b)&")
	}
}

func TestASoftwareDriversRateIsNotShownAsAGPUs(t *testing.T) {
	report := Report{
		Device: "llvmpipe (LLVM 15.0.6, 256 bits), OpenGL 4.5", ProcessorModel: "Chip 7",
		Rows: []Row{soupRow(GPU, 64, 9e9), soupRow(CPU, 64, 2e9)},
	}
	report.Rows[0].Busy = 1
	table, page := report.Table(), report.Page("a.svg", "a.json")
	holds(t, table, "No GPU was measured", "driver busy")
	holds(t, page, "# gpulife on Chip 7", "**2 G cell updates per second** on the cpu", "No GPU was measured",
		"| GPU | none, but")
	holds(t, report.Chart(), "no GPU", "torus, shader on CPU<")
	holds(t, report.SizeChart(), "no GPU", ">shader on CPU, torus<")
	holds(t, Report{Compared: &report}.SizeChart(), ">other shader on CPU, torus<")
	if strings.Contains(table+page, "GPU busy") {
		t.Errorf("got:\n%s%s", table, page)
	}
}

func TestOnlyAWideSpreadWarnsOfABusyMachine(t *testing.T) {
	for spread, want := range map[float64]bool{0.05: false, 0.32: true} {
		report := Report{Device: "Card 9", Rows: []Row{soupRow(GPU, 64, 9e9), soupRow(CPU, 64, 2e9)}}
		report.Rows[1].Spread = &spread
		for _, text := range []string{report.Table(), report.Page("a.svg", "a.json")} {
			if strings.Contains(text, "probably busy") != want || strings.Contains(text, "No GPU") {
				t.Errorf("a spread of %v gave:\n%s", spread, text)
			}
		}
	}
}
