package cpusimd

import (
	"strings"
	"testing"

	"gpulife/internal/lifetest"
	"gpulife/life"
)

func engines(options Options) lifetest.Constructor {
	return func(config life.Config) (life.Engine, error) { return New(config, options) }
}

func TestEveryKernelConforms(t *testing.T) {
	for i, kernel := range Kernels() {
		t.Run(kernel, func(t *testing.T) {
			lifetest.Run(t, engines(Options{Kernel: kernel, Threads: 1 + i%3}), lifetest.Options{Cases: 100, Rules: 16, Seed: uint64(i)})
		})
	}
}

func TestMethuselahs(t *testing.T) {
	lifetest.Methuselahs(t, engines(Options{Threads: 3}))
}

func TestAnUnknownKernelIsRefusedWithTheChoices(t *testing.T) {
	if _, err := New(life.Config{}, Options{Kernel: "mmx"}); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("got %v, want an error that lists the kernels", err)
	}
}
