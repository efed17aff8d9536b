package gpus

import (
	"slices"
	"strings"
)

// Advice is one line on how to move a window from the integrated GPU with a
// renderer string to a discrete card. It is empty where there is nothing to gain.
func Advice(renderer string, cards []Card) string {
	better := slices.IndexFunc(cards, func(card Card) bool { return card.Kind == Discrete })
	if KindOf(renderer) != Integrated || better < 0 || len(cards) < 2 {
		return ""
	}
	return "For the discrete GPU, start with " + cards[better].offloadVariables()
}

func (c Card) offloadVariables() string {
	if c.Driver == "nvidia" {
		return "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia"
	}
	// DRI_PRIME=1 would mean any other GPU, which is wrong where there are three.
	return "DRI_PRIME=pci-" + strings.NewReplacer(":", "_", ".", "_").Replace(c.Address)
}
