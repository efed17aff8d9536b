package cpuref_test

import (
	"context"
	"fmt"
	"log"

	"gpulife/cpuref"
	"gpulife/life"
	"gpulife/pattern"
)

func Example() {
	ctx := context.Background()
	gun, err := pattern.Open("gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := cpuref.New(life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := gun.Place(ctx, engine); err != nil {
		log.Fatal(err)
	}
	if err := engine.Step(ctx, 300); err != nil {
		log.Fatal(err)
	}
	census, err := engine.Census(ctx, engine.Universe().Bounds())
	fmt.Println(census.Population, err)
	// Output: 86 <nil>
}
