package life_test

import (
	"fmt"
	"log"

	"gpulife/life"
)

func ExampleParseRule() {
	rule, universe, err := life.ParseRule("HighLife:T64")
	fmt.Println(rule, universe.Suffix(), universe.Bounds(), err)

	_, _, err = life.ParseRule("B9/S23")
	fmt.Println(err)
	// Output:
	// B36/S23 :T64,64 {-32 -32 64 64} <nil>
	// rule "B9/S23" has '9' at character 2: a cell has only 8 neighbours
}

func ExampleBitmap_Runs() {
	cells, err := life.NewBitmap(life.Rect{X: -5, Width: 10, Height: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []int64{-5, -4, -3, 2} {
		cells.Set(x, 0, true)
	}
	for x, length := range cells.Runs(0) {
		fmt.Println(length, "from", x)
	}
	// Output:
	// 3 from -5
	// 1 from 2
}
