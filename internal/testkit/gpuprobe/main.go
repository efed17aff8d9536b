//go:build cgo && linux

// Command gpuprobe looks closely at an OpenGL driver, for scripts/gpu-survey.
//
//	gpuprobe trace GENERATIONS SIDE... > calls.tsv
//	gpuprobe order DURATION
package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "gpuprobe:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "order":
		limit, err := time.ParseDuration(args[1])
		if err != nil {
			return err
		}
		return testOrder(limit)
	case len(args) > 2 && args[0] == "trace":
		var numbers []int64
		for _, text := range args[1:] {
			number, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return err
			}
			numbers = append(numbers, number)
		}
		return trace(numbers[0], numbers[1:])
	}
	return errors.New("expected `trace GENERATIONS SIDE...` or `order DURATION`")
}
