package gpu_test

import (
	"context"
	"fmt"
	"log"

	"gpulife/gpu"
	"gpulife/life"
	"gpulife/pattern"
)

// Load a pattern, step it on the GPU with no display, and read the result.
func Example() {
	ctx := context.Background()
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	acorn, err := pattern.Open("acorn")
	check(err)
	device, err := gpu.Open()
	check(err)
	engine, err := device.NewEngine(life.Config{Rule: acorn.Rule, Universe: acorn.Universe})
	check(err)

	check(acorn.Place(ctx, engine))
	check(engine.Step(ctx, 5206))
	census, err := engine.Census(ctx, engine.Universe().Bounds())
	check(err)
	fmt.Println(census.Population, census.Bounds.Width, census.Bounds.Height)

	check(acorn.Close())
	check(engine.Close())
	check(device.Close())
	// Output: 633 2325 2497
}
