package cli

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"gpulife/internal/headless/bench"
	"gpulife/internal/platform/atomicfile"
)

// reportFiles names the page and what goes beside it.
func (f *benchFlags) reportFiles() (page, figures, chart string) {
	stem := strings.TrimSuffix(f.report.value, filepath.Ext(f.report.value))
	return f.report.value, stem + ".json", stem + ".svg"
}

func (f *benchFlags) checkReportFiles() error {
	page, figures, chart := f.reportFiles()
	for _, path := range []string{page, figures, chart} {
		if sameExistingFile(path, f.compare.value) {
			return usagef("--report would replace %s, which --compare reads; give the report another name", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	// The user has named only the page.
	var earlier []byte
	if atomicfile.HasContent(page) {
		earlier, _ = os.ReadFile(page)
	}
	for _, path := range []string{figures, chart} {
		if atomicfile.HasContent(path) && !strings.HasPrefix(string(earlier), bench.PageStart) {
			return usagef("--report would replace %s, which is not part of a report; choose another name", path)
		}
	}
	return nil
}

// writeReport writes the page even if an engine fails, since that is worth posting too.
func (r *benchRun) writeReport() error {
	plan, err := r.plan()
	if err != nil {
		return err
	}
	report := r.newReport()
	failures, err := r.session.VerifyAndMeasure(r.command.Context(), plan, &report)
	if err != nil {
		return err
	}
	return errors.Join(r.print(report), r.saveReport(report), errors.Join(failures...))
}

func (r *benchRun) saveReport(report bench.Report) error {
	page, figures, chart := r.flags.reportFiles()
	encoded, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	err = errors.Join(
		atomicfile.WriteText(figures, string(encoded)+"\n"),
		atomicfile.WriteText(chart, report.SizeChart()),
		atomicfile.WriteText(page, report.Page(filepath.Base(chart), filepath.Base(figures))),
	)
	if err == nil {
		warn(r.command, "wrote %s, with %s and %s", page, figures, chart)
	}
	return err
}
