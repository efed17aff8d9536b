// Package clock times short work. On Windows, time.Now may tick only every 15.6 ms.
package clock

import "time"

// Now is time.Now, precise to a microsecond or better. Compare it only with another result of Now.
func Now() time.Time { return now() }

// Since is the time that has passed since a result of [Now].
func Since(start time.Time) time.Duration { return Now().Sub(start) }
