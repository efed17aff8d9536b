package auto

import "time"

const (
	// firstComparison is how long an engine steps before it is compared with the other.
	// Each comparison makes the wait for the next four times as long.
	firstComparison = 40 * time.Millisecond
	// soupComparison is the same for a soup, which takes long to become regular.
	soupComparison = 5 * time.Second
	// worthMoving is the least work, done or to come, that could repay a move.
	worthMoving = time.Second
	// clearlyFaster keeps two engines that are about as fast from taking turns.
	clearlyFaster = 2
)

// meter measures the progress of the engine in use.
type meter struct {
	// spent and made are since the last comparison, which is due again after wait.
	spent time.Duration
	made  float64
	wait  time.Duration
	// total is all the time since the cells were loaded.
	total time.Duration
}

func newMeter() meter { return meter{wait: firstComparison} }

func (m *meter) noteSoup() { m.wait = max(m.wait, soupComparison) }

func (m *meter) add(spent time.Duration, generations int64) {
	m.spent += spent
	m.total += spent
	m.made += float64(generations)
}

func (m *meter) due() bool { return m.spent >= m.wait }

// rate is in generations per second.
func (m *meter) rate() float64 { return m.made / m.spent.Seconds() }

// restart begins the next measurement, which is longer.
func (m *meter) restart() {
	m.wait = max(m.wait, min(4*m.spent, 4*m.wait))
	m.spent, m.made = 0, 0
}
