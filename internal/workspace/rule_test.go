package workspace

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

const markedRow = "#CXRLE Pos=0,0\nx = 6, y = 1, rule = LifeHistory\nABCDEF!\n"

// row has the given states from (0, 0) rightward.
func row(states ...uint8) plainCells {
	cells := plainCells{}
	for x, state := range states {
		cells.set(document.Cell{X: int64(x)}, state)
	}
	return cells
}

func (u user) expectRule(want string) {
	u.t.Helper()
	if got := u.doc.Config().Rule.String(); got != want {
		u.t.Fatalf("the rule is %s, want %s", got, want)
	}
}

func (u user) expectWarnings(result Result, count int) {
	u.t.Helper()
	if len(result.Warnings) != count {
		u.t.Fatalf("the warnings are %q, want %d", result.Warnings, count)
	}
}

func TestHistoryComesOffAndGoesOnAsOneUndoStep(t *testing.T) {
	u := begin(t, 64<<20)
	u.expectWarnings(u.do(Open(ClipboardText(markedRow)), SwitchHistory{}), 1)
	u.expectRule("B3/S23")
	u.expectCells("removing history", row(1, 0, 1, 0, 1))
	u.expectWarnings(u.do(SwitchHistory{}), 0)
	u.expectRule("LifeHistory")
	u.expectCells("adding history", row(1, 0, 1, 0, 1))
	u.do(Undo, Undo)
	u.expectRule("LifeHistory")
	u.expectCells("undoing both", row(1, 2, 3, 4, 5, 6))

	u.do(SetRule{Rule: ruleOf(t, "/2/3")})
	if _, err := u.Do(t.Context(), SwitchHistory{}); err == nil {
		t.Error("a Generations rule took history")
	}
}

func TestTheCellsForAnApgcodeHaveNoMarks(t *testing.T) {
	u := begin(t, 64<<20)
	u.do(Open(ClipboardText(markedRow)))
	cells, rule, err := u.LiveCellsToCopy(t.Context())
	assert.OK(t, err)
	if got := cellsOf(t, cells); !maps.Equal(got, row(1, 0, 1, 0, 1)) || rule != (life.Rule{}) {
		t.Errorf("got %v under %s", got, rule)
	}
}

func TestAChangeOfRuleWarnsOnlyIfCellsChange(t *testing.T) {
	u := begin(t, 64<<20)
	u.do(Open(ClipboardText("#CXRLE Pos=0,0\nx = 3, y = 1, rule = 345/2/8\nABC!")))
	u.expectWarnings(u.do(SetRule{Rule: ruleOf(t, "345/2/4")}), 0)
	u.expectCells("a rule with enough states", row(1, 2, 3))
	u.expectWarnings(u.do(SetRule{Rule: ruleOf(t, "/2/3")}), 1)
	u.do(Undo)
	u.expectCells("undoing", row(1, 2, 3))
}

func TestAPasteWithOtherStatesBringsItsRuleOnlyToAnEmptyUniverse(t *testing.T) {
	u := begin(t, 64<<20)
	paste := Paste{Anchor: document.Cell{X: 3}}
	if result := u.do(Hold(ClipboardText(markedRow)), paste); result.Done == "" {
		t.Error("the rule changed in silence")
	}
	u.expectRule("LifeHistory")
	u.expectCells("pasting", row(1, 2, 3, 4, 5, 6))
	u.do(Undo)
	u.expectRule("B3/S23")

	u.expectWarnings(u.do(toggle(1), paste), 1)
	u.expectRule("B3/S23")
	u.expectCells("pasting among cells", row(1, 1, 1, 0, 1))
	u.do(Undo, SetRule{Rule: ruleOf(t, "LifeHistory")}, paste)
	u.expectCells("switching the rule first", row(1, 2, 3, 4, 5, 6))
}

func TestARuleFileChangesTheRuleAndKeepsTheCells(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Shift.rule")
	assert.OK(t, os.WriteFile(path, []byte(shiftTable), 0o600))
	u := begin(t, 64<<20)
	u.do(toggle(0), OpenRule(path))
	u.expectRule("Shift")
	u.expectCells("opening a rule", row(1))
	u.do(Undo, PasteRule(strings.ReplaceAll(shiftTable, "\n", "\r\n")))
	u.expectRule("Shift")
}

func TestAGridThatTheRuleCannotHaveIsRefused(t *testing.T) {
	u, bosco := begin(t, 64<<20), ruleOf(t, "R5,C2,S33-57,B34-45")
	u.do(toggle(0), SetRule{Rule: bosco})
	for _, command := range []Command{
		SetRule{bosco, life.Universe{Edges: life.Sphere, Width: 50, Height: 50}},
		Restart{Universe: &life.Universe{Edges: life.Torus, Width: 9, Height: 9}},
	} {
		if _, err := u.Do(t.Context(), command); err == nil || !strings.Contains(err.Error(), "needs") {
			t.Errorf("%+v gave %v", command, err)
		}
		u.expectCells("a refusal", row(1))
	}
}
