//go:build cgo && linux && !egl

package windowtest

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkPace compares a soup's rate at --speed 60 with the lesser of 60 and its rate flat out.
func BenchmarkPace(b *testing.B) {
	for _, engine := range []string{"gpu", "cpu"} {
		for _, side := range []string{"8192", "16384"} {
			b.Run(fmt.Sprint(engine, "/", side), func(b *testing.B) {
				flatOut, _ := steadyRate(b, "--engine", engine, "--size", side, "--speed", "max")
				paced, frames := steadyRate(b, "--engine", engine, "--size", side, "--speed", "60")
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(flatOut, "flat-out-gens/s")
				b.ReportMetric(paced, "paced-gens/s")
				b.ReportMetric(100*paced/min(60, flatOut), "%-reached")
				b.ReportMetric(frames.FrameP50, "frame-ms-p50")
				b.ReportMetric(frames.FrameP99, "frame-ms-p99")
			})
		}
	}
}

// steadyRate times a soup from one change of the title to another, once its kernels are compiled.
func steadyRate(b *testing.B, args ...string) (perSecond float64, r report) {
	const warmUp, timed = 48, 4 * time.Second
	s := newDisplay(b).launch(append(args, "--random", "50%", "--seed", "1")...)
	nextChange := func() (int64, time.Time) {
		before, _ := s.figures()
		s.awaitGeneration(before + 1)
		generation, _ := s.figures()
		return generation, time.Now()
	}
	s.awaitGeneration(warmUp)
	from, began := nextChange()
	time.Sleep(timed)
	to, ended := nextChange()
	s.keys("ctrl+q")
	return float64(to-from) / ended.Sub(began).Seconds(), s.finish()
}

// BenchmarkLargeSelection turns and nudges a whole 4096x4096 soup while the view pans, so that frames are drawn.
func BenchmarkLargeSelection(b *testing.B) {
	s := newDisplay(b).launch("--size", "4096", "--random", "50%", "--seed", "1", "--paused")
	s.keys("ctrl+a t Right n")
	s.awaitGeneration(1)
	s.do("keydown w")
	began := time.Now()
	s.keys("ctrl+a t t t t Right Down Left Up n")
	s.awaitGeneration(2)
	b.ReportMetric(float64(time.Since(began).Milliseconds())/8, "ms/edit")
	s.do("keyup w")
	s.keys("ctrl+q d")
	frames := s.finish()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frames.FrameP50, "frame-ms-p50")
	b.ReportMetric(frames.FrameP99, "frame-ms-p99")
}
