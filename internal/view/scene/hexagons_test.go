package scene

import (
	"testing"

	"gpulife/life"
)

func TestOnlyHexagonalRulesLean(t *testing.T) {
	rules := map[string]bool{
		"B2/S34H": true, "B2o/S2m34H": true, "B3/S23": false, "B2/S013V": false, "B/S": false,
		"34/2/4H": true, "/2/3": false, "B2/S34HHistory": true, "LifeHistory": false,
		"R3,C3,S3-6,B3-4,NH": true, "R3,C3,S3-6,B3-4,NA": true, "R3,C3,S3-6,B3-4,N3": true,
		"R3,C3,S3-6,B3-4,NN": false, "R3,C3,S3-6,B3-4,NL": false, "R5,C2,S33-57,B34-45": false,
	}
	for neighbourhood, want := range map[string]bool{"hexagonal": true, "Moore": false, "vonNeumann": false} {
		rule, err := life.ParseRuleFile("@RULE A\n@TABLE\nn_states:3\nsymmetries:none\nneighborhood:" + neighbourhood)
		if err != nil || Hexagonal(rule) != want {
			t.Errorf("a %s table: hexagonal is %v, with error %v", neighbourhood, Hexagonal(rule), err)
		}
	}
	for text, want := range rules {
		rule, _, err := life.ParseRule(text)
		if err != nil || Hexagonal(rule) != want {
			t.Errorf("%s: hexagonal is %v, with error %v", text, Hexagonal(rule), err)
		}
	}
}
