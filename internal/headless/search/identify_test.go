package search

import "testing"

func TestAGunOfShipsWhosePopulationChangesIsCounted(t *testing.T) {
	job := jobUnder(t, "B2-ak3ain/S1", "C1")
	job.Root = "t"
	counted := newTally(soupRange{})
	if err := job.identifyInto(t.Context(), &counted, 9); err != nil {
		t.Fatal(err)
	}
	if counted.Kinds["yl116_2_48_de62529cd63305d1daadaaeeec9589d9"] == nil || counted.Kinds[Pathological] != nil {
		t.Errorf("got %v", counted.Kinds)
	}
}
