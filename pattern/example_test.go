package pattern_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"gpulife/pattern"
)

func ExampleRead() {
	p, err := pattern.Read(strings.NewReader("#N Replicator\nx = 5, y = 5, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!"), "pasted")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name, p.Rule, p.Bounds())
	// Output: Replicator B36/S23 {0 0 5 5}
}

func ExampleWrite() {
	glider, err := pattern.Open("xq4_153")
	if err != nil {
		log.Fatal(err)
	}
	if err := pattern.Write(context.Background(), os.Stdout, pattern.RLE, glider, glider.Header); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=0,0 Gen=0
	// #N xq4_153
	// x = 3, y = 3, rule = B3/S23
	// 3o$2bo$bo!
}
