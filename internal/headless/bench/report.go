package bench

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/gpus"
)

// Report is the result of one benchmark run, as its JSON has it.
type Report struct {
	Version        string `json:"version,omitempty"`
	Date           string `json:"date,omitempty"`
	Device         string `json:"device,omitempty"`
	Driver         string `json:"driver,omitempty"`
	Processor      string `json:"processor"`
	ProcessorModel string `json:"processor_model,omitempty"`
	// Rule is that of the soups.
	Rule string `json:"rule"`
	Rows []Row  `json:"rows"`
	// Tuned is the kernel that tuning chose.
	Tuned string `json:"tuned,omitempty"`
	// Tuning and Verification are the earlier stages of a page for posting.
	Tuning       []Row   `json:"tuning,omitempty"`
	Verification []Check `json:"verification,omitempty"`
	// Compared is another machine's report, to show beside this one.
	Compared *Report `json:"compared,omitempty"`
}

// Check is the result of verifying an engine against the reference.
type Check struct {
	Engine string `json:"engine"`
	Kernel string `json:"kernel"`
	OK     bool   `json:"ok"`
	// Detail says what was covered, or what went wrong.
	Detail string `json:"detail"`
}

// Row is one engine on one task. It has either an error or figures.
type Row struct {
	Engine string `json:"engine"`
	Kernel string `json:"kernel,omitempty"`
	// Automatic says that the engine chose its own shapes, of which Kernel is the last.
	Automatic bool `json:"automatic,omitempty"`
	// A soup has Size. A pattern has Pattern, Rule, and its result's Population and
	// any Checksum.
	Size       int64  `json:"size,omitempty"`
	Pattern    string `json:"pattern,omitempty"`
	Rule       string `json:"rule,omitempty"`
	Checksum   string `json:"checksum,omitempty"`
	Population *int64 `json:"population,omitempty"`
	// Edges is Torus, Infinite, or a pattern's own grid, such as "P64,64".
	Edges       string    `json:"edges"`
	Generations int64     `json:"generations"`
	Seconds     []float64 `json:"seconds,omitempty"`
	// A soup has UpdateRate, and a pattern GenerationRate.
	UpdateRate     float64  `json:"updates_per_second,omitempty"`
	GenerationRate float64  `json:"generations_per_second,omitempty"`
	Spread         *float64 `json:"spread,omitempty"`
	// BusySeconds is the median by the device's timer, and Busy its share of the time.
	BusySeconds     float64 `json:"busy_seconds,omitempty"`
	Busy            float64 `json:"busy,omitempty"`
	VersusPlain     float64 `json:"vs_plain,omitempty"`
	VersusGolly     float64 `json:"vs_golly,omitempty"`
	VersusGollyHash float64 `json:"vs_golly_hash,omitempty"`
	Error           string  `json:"error,omitempty"`

	// source tells apart patterns that have the same name.
	source *Pattern
	// lostDevice says that the error has stopped the device for good.
	lostDevice bool
}

// ProcessorModel is the maker's name for this processor, or else its architecture.
func ProcessorModel() string { return cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), runtime.GOARCH) }

func newRow(trial Trial, timing Timing, err error) Row {
	task := trial.Task
	row := Row{Engine: trial.Engine, Kernel: trial.Kernel, Size: task.Side, Edges: Torus, Generations: task.Generations}
	row.Automatic = trial.Engine == GPU && trial.Kernel == automatic
	if task.Unbounded {
		row.Edges = Infinite
	}
	if p := task.Pattern; p != nil {
		row.Pattern, row.Rule, row.source = p.Name, task.Rule.String(), p
		row.Edges = cmp.Or(strings.TrimPrefix(p.Cells.Universe.Suffix(), ":"), Infinite)
	}
	if err != nil {
		row.Error, row.lostDevice = err.Error(), errors.Is(err, gpuloss.ErrLost)
		return row
	}
	row.Kernel = cmp.Or(timing.kernel, row.Kernel)
	row.Generations, row.Seconds, row.Spread = timing.Task.Generations, timing.Seconds, new(timing.Spread())
	row.BusySeconds = median(timing.busySeconds)
	row.Busy = min(1, row.BusySeconds/timing.Median())
	if row.isSoup() {
		row.UpdateRate = timing.Rate()
	} else {
		row.GenerationRate = float64(row.Generations) / timing.Median()
		row.Population = new(timing.result.Population)
		if !timing.result.NoChecksum {
			row.Checksum = fmt.Sprintf("%016x", timing.result.Checksum)
		}
	}
	return row
}

func (r Row) isSoup() bool { return r.Pattern == "" }
func (r Row) failed() bool { return r.Error != "" }

func (r Row) kernelLabel() string {
	if r.Automatic {
		return strings.TrimSpace(r.Kernel + " (automatic)")
	}
	return r.Kernel
}

// rate is in the row's own unit, and zero if it failed.
func (r Row) rate() float64 {
	switch {
	case r.failed():
		return 0
	case r.isSoup():
		return r.UpdateRate
	}
	return r.GenerationRate
}

// subject names the soup or pattern.
func (r Row) subject() string {
	if r.isSoup() {
		return fmt.Sprintf("%dx%[1]d", r.Size)
	}
	return r.Pattern
}

// over is the ratio of two rates, or zero if either is missing.
func (r Row) over(other Row) float64 {
	if other.rate() == 0 {
		return 0
	}
	return r.rate() / other.rate()
}

// versus is how many times faster the row is than another engine on the same task, or zero.
func (r Row) versus(rows []Row, engine string) float64 {
	for _, other := range rows {
		if other.Engine == engine && other.Size == r.Size && other.Edges == r.Edges && other.source == r.source {
			return r.over(other)
		}
	}
	return 0
}

// failures says why each row that has no figure has none.
func (r Report) failures() (lines []string) {
	for _, row := range slices.Concat(r.Tuning, r.Rows) {
		if row.failed() {
			name := strings.TrimSpace(row.Engine + " " + row.kernelLabel())
			lines = append(lines, fmt.Sprintf("no figure for %s at %s, %s: %s",
				name, row.subject(), row.Edges, row.Error))
		}
	}
	return lines
}

// Err is nil if every row has a figure.
func (r Report) Err() error {
	if lines := r.failures(); len(lines) > 0 {
		return errors.New(strings.Join(lines, "\n"))
	}
	return nil
}

// processor joins the model and how the CPU engine uses it.
func (r Report) processor() string {
	if r.ProcessorModel == "" {
		return r.Processor
	}
	return r.ProcessorModel + " (" + r.Processor + ")"
}

// deviceName is the device without its driver.
func (r Report) deviceName() string {
	name, _, _ := strings.Cut(r.Device, ", OpenGL ")
	return name
}

// onSoftware goes by the name, which older reports have too.
func (r Report) onSoftware() bool { return gpus.KindOf(r.deviceName()) == gpus.Software }

// engineLabel keeps a software driver's rate from passing for a GPU's.
func (r Report) engineLabel(engine string) string {
	if engine == GPU && r.onSoftware() {
		return "shader on CPU"
	}
	return engine
}

// widestQuietSpread is more than the spread on a machine that has nothing else to do.
const widestQuietSpread = 0.1

// Cautions are what a reader must know before trusting the figures.
func (r Report) Cautions() (cautions []string) {
	if r.onSoftware() {
		cautions = append(cautions, "No GPU was measured: the driver is software, which runs shaders on the processor.")
	}
	var widest float64
	for _, row := range r.Rows {
		if row.Spread != nil {
			widest = max(widest, *row.Spread)
		}
	}
	if widest > widestQuietSpread {
		cautions = append(cautions, fmt.Sprintf("The spread reaches ±%s, so the machine was probably busy with "+
			"other work. Measure again when it is quiet.", formatShare(widest)))
	}
	return cautions
}

// measured returns the soups or else the patterns, of the rows that have a figure.
func measured(rows []Row, soups bool) (kept []Row) {
	for _, row := range rows {
		if !row.failed() && row.isSoup() == soups {
			kept = append(kept, row)
		}
	}
	return kept
}

// hardware names the GPU and the processor in one short line.
func (r Report) hardware() string {
	processor := cmp.Or(r.ProcessorModel, r.Processor)
	if r.Device == "" {
		return processor
	}
	if r.onSoftware() {
		return processor + " · no GPU, but the software driver " + r.deviceName()
	}
	return r.deviceName() + " · " + processor
}
