package backend_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"gpulife/backend"
	"gpulife/life"
	"gpulife/pattern"
)

// This steps the acorn on the fastest engine that the machine has.
func Example() {
	ctx := context.Background()
	b, err := backend.Open(backend.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer closeOrLog(b)
	if reason := b.Fallback(); reason != nil {
		log.Println("using the CPU engine:", reason)
	}
	engine, err := b.NewEngine(life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer closeOrLog(engine)

	acorn, err := pattern.Open("acorn")
	if err != nil {
		log.Fatal(err)
	}
	defer closeOrLog(acorn)
	if err := acorn.Place(ctx, engine); err != nil {
		log.Fatal(err)
	}
	if err := engine.Step(ctx, 5206); err != nil {
		log.Fatal(err)
	}
	census, err := engine.Census(ctx, engine.Universe().Bounds())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(census.Population)
	// Output: 633
}

func ExampleBackend_Identify() {
	b, err := backend.Open(backend.Options{Engine: "cpu"})
	if err != nil {
		log.Fatal(err)
	}
	defer closeOrLog(b)
	p, err := pattern.Open("r-pentomino")
	if err != nil {
		log.Fatal(err)
	}
	defer closeOrLog(p)
	identity, err := b.Identify(context.Background(), p, 100_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(identity.Kind, "at", *identity.Lifespan, "with", identity.Objects["xq4_153"], "gliders")
	// Output: settles at 1103 with 6 gliders
}

func closeOrLog(closer io.Closer) {
	if err := closer.Close(); err != nil {
		log.Print(err)
	}
}
