package devices

import "gpulife/internal/platform/gpus"

// Advice is one line on how to get the better GPU of a Linux machine with two,
// given the renderer string of the window's context. It is empty where there is none better.
func Advice(renderer string) string { return gpus.Advice(renderer, gpus.System.Cards()) }
