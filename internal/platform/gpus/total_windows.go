package gpus

import (
	"slices"
	"strings"

	"golang.org/x/sys/windows/registry"
)

// TotalVideoMemory returns the bytes on the card with a renderer string, from
// Windows' record of the adapters that it has seen. It is zero if there is none.
func TotalVideoMemory(renderer string) int64 {
	adapters, err := registry.OpenKey(registry.LOCAL_MACHINE, `SOFTWARE\Microsoft\DirectX`, registry.READ)
	if err != nil {
		return 0
	}
	defer adapters.Close()
	names, err := adapters.ReadSubKeyNames(0)
	if err != nil {
		return 0
	}
	var sizes []int64
	for _, name := range names {
		if description, bytes := readAdapter(adapters, name); bytes > 0 && strings.EqualFold(description, renderer) {
			sizes = append(sizes, bytes)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	// One model comes in several sizes, and the record keeps cards that are gone.
	return slices.Min(sizes)
}

// readAdapter returns zero for a value that is missing.
func readAdapter(adapters registry.Key, name string) (description string, bytes int64) {
	adapter, err := registry.OpenKey(adapters, name, registry.QUERY_VALUE)
	if err != nil {
		return "", 0
	}
	defer adapter.Close()
	description, _, _ = adapter.GetStringValue("Description")
	size, _, _ := adapter.GetIntegerValue("DedicatedVideoMemory")
	return description, int64(size)
}
