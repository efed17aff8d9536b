package identify

import "testing"

func TestFallsRuleOutOnlyThePeriodsThatAPopulationLacks(t *testing.T) {
	for _, period := range []int64{2, 97, 500} {
		var record falls
		for generation := range int64(2000) {
			record.add(sample{generation, generation + 2000*(generation%period)})
		}
		if !record.deep || !record.ruleOutPeriodsTo(int(period-1)) || record.ruleOutPeriodsTo(int(period)) {
			t.Errorf("period %d is not the first that is left", period)
		}
	}
}
