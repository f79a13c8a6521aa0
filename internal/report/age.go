package report

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// StaleAfter is the age past which a price no longer says how things stand. It gives a daily check half a day's grace.
const StaleAfter = 36 * time.Hour

const day = 24 * time.Hour

// IsStale reports that a price is too old to say how things stand.
func IsStale(readAt, now chrono.Instant) bool { return now.Sub(readAt) > StaleAfter }

// IsNew reports that a finding or a case has come since the same time yesterday.
func IsNew(openedAt, now chrono.Instant) bool { return now.Sub(openedAt) <= day }
