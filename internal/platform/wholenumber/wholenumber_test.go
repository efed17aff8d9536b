package wholenumber

import "testing"

func TestNumbersAreReadExactlyOrRefused(t *testing.T) {
	const refused = "<nil>"
	for text, want := range map[string]string{
		"010": "10", "+7": "7", "-2.5e3": "-2500", "1.000000000000000001e18": "1000000000000000001",
		"2^64": "18446744073709551616", "-2^2": "-4", "5,206": "5206", "1 000 000": "1000000",
		"": refused, "1.5": refused, "4/2": refused, "0x10": refused, "2^-1": refused, "2^3^2": refused,
		"1e99999999": refused, "9^99999999": refused, "1,00": refused, "0,500": refused, "inf": refused,
	} {
		if got, ok := Parse(Ungroup(text)); got.String() != want || ok != (want != refused) {
			t.Errorf("%q is %v, %v; want %s", text, got, ok, want)
		}
	}
}
