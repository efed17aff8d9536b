package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/headless/progress"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/testkit/assert"
)

func contentOf(t *testing.T, path string) string { return string(assert.Must(os.ReadFile(path))(t)) }

// fileWith makes no file for no text.
func fileWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "haul.txt")
	if text != "" {
		assert.OK(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return path
}

// searchInto saves a checkpoint at every chance, and no more: it ends like a search that is killed at a soup.
func searchInto(t *testing.T, path string, job Job, count, killAt int64) (*HaulFile, *Census) {
	t.Helper()
	haul := &HaulFile{Path: path, Version: "v"}
	job = assert.Must(haul.Open(job, count))(t)
	killed := errors.New("killed")
	census, err := Run(t.Context(), Config{
		Job: job, Soups: count, Progress: progress.Hidden, Begun: haul.Begun(),
		Checkpoint: func(ctx context.Context, c *Census) error {
			haul.due = time.Time{}
			assert.OK(t, haul.Checkpoint(ctx, c))
			if c.Soups >= killAt {
				return killed
			}
			return nil
		},
	})
	if !errors.Is(err, killed) {
		assert.OK(t, err)
	}
	return haul, census
}

func finishInto(t *testing.T, path string, job Job, count int64) *Census {
	t.Helper()
	haul, census := searchInto(t, path, job, count, count)
	assert.Must(census.LongestLived(t.Context()))(t)
	assert.OK(t, haul.Save(census))
	return census
}

func TestASearchKilledTenTimesGivesTheCensusOfAnUnbrokenOne(t *testing.T) {
	broken, whole := fileWith(t, ""), fileWith(t, "")
	random := rand.New(rand.NewPCG(1, 2))
	job, saved := benchseed, int64(0)
	for range 10 {
		_, census := searchInto(t, broken, job, 1<<40, saved+1+random.Int64N(60))
		if census.Resumed != saved {
			t.Fatalf("it went on after %d soups, want %d", census.Resumed, saved)
		}
		// The haul has the root from here on.
		job, saved = Job{}, census.Soups
	}
	got, want := finishInto(t, broken, job, saved+50), finishInto(t, whole, benchseed, saved+50)
	sameCensus(t, got, want)
	if contentOf(t, broken) != contentOf(t, whole) || got.RankedFrom != 0 || got.Kinds()[0].Name == "" {
		t.Errorf("got\n%s\nwant\n%s", contentOf(t, broken), contentOf(t, whole))
	}
}

// plainHaul is as apgsearch and the first release write it.
const plainHaul = "@VERSION v4.2\n@MD5 a89c6e2e11cdfc3eb74930633a224388\n@ROOT benchseed\n@RULE b3s23\n@SYMMETRY C1\n" +
	"@NUM_SOUPS 20000\n@NUM_OBJECTS 7\n\n@CENSUS TABLE\nxs4_33 7\n\n@SAMPLE_SOUPIDS\nxs4_33 0 1\n"

func TestAHaulThatListsNoLifespans(t *testing.T) {
	for _, text := range []string{plainHaul, "\ufeff" + strings.ReplaceAll(plainHaul, "\n", "\r\n")} {
		path := fileWith(t, text)
		finishInto(t, path, benchseed, 20_002)
		got := finishInto(t, path, benchseed, 20_004)
		samples := got.total.Kinds["xs4_33"].Samples
		if got.Resumed != 20_002 || got.RankedFrom != 20_000 || len(got.ranking.longest) != 4 || samples[1] != 1 {
			t.Errorf("got\n%s", contentOf(t, path))
		}
	}
	small := searched(t, benchseed, 30, nil).Haul("v4.2")
	path := fileWith(t, small)
	haul := &HaulFile{Path: path}
	assert.Must(haul.Open(benchseed, 40))(t)
	assert.OK(t, haul.Save(searched(t, benchseed, 5, nil)))
	if got := contentOf(t, path); got != small {
		t.Errorf("30 soups were replaced by\n%s", got)
	}
	sameCensus(t, finishInto(t, path, benchseed, 40), searched(t, benchseed, 40, nil))
}

func TestAFileThatWouldBeDestroyedIsRefused(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{"@ROOT benchseed", "@ROOT other", "another search"}, {"b3s23", "b36s23", "another search"},
		{"C1", "G1", "another search"}, {"20000", "20001", "20,001 soups"}, {plainHaul, "notes", "not a haul"},
		{"0 1\n", "0 1", "cut short"}, {"xs4_33 0 1\n", "", "samples"}, {"xs4_33 7", "xs4_33 6", "add up"},
		{"xs4_33 7", "xs4_33 -7", "not a count"}, {"v4.2", "v" + rankingMark + "0 5", "longest-lived"},
	} {
		haul := &HaulFile{Path: fileWith(t, strings.Replace(plainHaul, c.old, c.new, 1))}
		if _, err := haul.Open(benchseed, 20_000); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %q, got the error %v", c.new, err)
		}
	}
}

func TestTwoLayoutsOfC2SoupsAreNotMixed(t *testing.T) {
	job := Job{Root: "k_garden", Symmetry: assert.Must(apgsoup.ParseSymmetry("C2_2"))(t)}
	path := fileWith(t, "")
	unmarked := finishInto(t, path, job, 2).Haul("gpulife-1")
	marked := strings.Replace(contentOf(t, path), "@VERSION v", "@VERSION gpulife-1", 1)
	assert.Must(parseHaul(marked, job))(t)
	if _, err := parseHaul(unmarked, job); err == nil || !strings.Contains(err.Error(), "C2_2l") {
		t.Errorf("got %v", err)
	}
}

func TestCheckpointsInDoubtAreTakenBack(t *testing.T) {
	for _, before := range []string{"", plainHaul} {
		path := fileWith(t, before)
		haul, census := searchInto(t, path, benchseed, 1<<40, int64(1+20_000*min(len(before), 1)))
		if contentOf(t, path) == before {
			t.Fatal("no checkpoint was saved")
		}
		assert.OK(t, haul.TakeBack())
		after, _ := os.ReadFile(path)
		if begun := haul.Begun(); string(after) != before || begun != nil && begun.Haul("v4.2") != before {
			t.Errorf("after %d soups, the file is\n%s", census.Soups, after)
		}
	}
}

func TestAHaulThatCannotBeSavedGoesElsewhere(t *testing.T) {
	var notes []string
	haul := &HaulFile{Path: fileWith(t, ""), Notify: func(note string) { notes = append(notes, note) }}
	assert.Must(haul.Open(benchseed, 3))(t)
	assert.OK(t, os.Mkdir(haul.Path, 0o700))
	census := searched(t, benchseed, 3, nil)
	for range 2 {
		haul.due = time.Time{}
		assert.OK(t, haul.Checkpoint(t.Context(), census))
	}
	t.Chdir(t.TempDir())
	kept, _ := errors.AsType[atomicfile.KeptError](haul.Save(census))
	if len(notes) != 1 || !strings.Contains(contentOf(t, kept.Path), "@NUM_SOUPS 3\n") {
		t.Errorf("got %v, with the notes %q", kept, notes)
	}
}
