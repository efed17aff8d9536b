//go:build !amd64 && !arm64

package cpusimd

import "gpulife/life"

func instructionSets() []instructionSet { return []instructionSet{portable} }

func vectorSquareLife() SquareKernel { return nil }

func vectorBlocks(life.Rule) BlockKernel { return nil }
