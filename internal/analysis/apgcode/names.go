package apgcode

import "gpulife/life"

// Name returns the common name of an object, or "" if it has none. Objects have
// names only under B3/S23.
func Name(rule life.Rule, code string) string {
	if rule != (life.Rule{}) {
		return ""
	}
	return names[code]
}

var names = map[string]string{
	"xs4_33":   "block",
	"xp2_7":    "blinker",
	"xs6_696":  "beehive",
	"xq4_153":  "glider",
	"xs7_2596": "loaf",
	"xs5_253":  "boat",
	"xs6_356":  "ship",
	"xs4_252":  "tub",
	"xs8_6996": "pond",
}
