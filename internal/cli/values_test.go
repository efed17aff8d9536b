package cli

import "testing"

func TestFlagsTakePowersAsTheWindowDoes(t *testing.T) {
	for text, want := range map[string]int64{"2^40": 1 << 40, "10^12": 1e12, "1e12": 1e12, "5,206": 5206} {
		count, _ := parseCount(text)
		positive, _ := parsePositive(text)
		seed, _ := parseSeed(text)
		if count != want || positive != want || seed != uint64(want) {
			t.Errorf("%s is %d, %d and %d; want %d", text, count, positive, seed, want)
		}
	}
	if got, err := sizeUpTo(1 << 20)("2^10x10^3"); got != (size{1024, 1000}) {
		t.Errorf("the size is %v, %v", got, err)
	}
	for _, text := range []string{"2^63", "2^64", "-2^64", "-2^2", "2^"} {
		if got, err := parseCount(text); err == nil {
			t.Errorf("%s is the count %d", text, got)
		}
	}
}
