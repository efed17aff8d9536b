package cpusimd

import (
	"testing"

	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestOtherFamiliesConform(t *testing.T) {
	newEngine := func(config life.Config) (life.Engine, error) { return New(config, Options{}) }
	lifetest.Families(t, newEngine, lifetest.RulesWithStates(2), lifetest.Options{Cases: 3, Seed: 2})
	lifetest.Families(t, newEngine, lifetest.RulesWithRange(2), lifetest.Options{Cases: 2, Seed: 2})
	lifetest.LongRanges(t, newEngine)
}
