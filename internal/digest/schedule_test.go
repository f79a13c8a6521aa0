package digest

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Zones whose clocks change at night, at midnight, by half an hour, or not at all.
var zones = []string{"Europe/Prague", "America/New_York", "America/Havana", "America/Santiago", "America/Nuuk", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Kiritimati"}

func TestEveryPeriodOfAYearHasOneSlotAtItsHour(t *testing.T) {
	for _, name := range zones {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for hour := range 24 {
			for _, s := range []Schedule{{Daily, "", hour}, {Weekly, "sunday", hour}} {
				start := chrono.InstantOf(time.Date(2027, 1, 4, 0, 0, 0, 0, zone))
				due, wantDay := s.next(start, 0, start-1, zone), start.Date(zone)+s.days()-1
				for range 366 / s.days() {
					at := due.Time().In(zone)
					byASkip := wallClock(at.Add(time.Minute)).Sub(wallClock(at.Add(-time.Minute))) > 2*time.Minute
					off := wallClock(at).Sub(wantDay.Time().Add(time.Duration(hour) * time.Hour)).Abs()
					if chrono.DateOf(at) != wantDay || off > time.Hour || off > 0 && !byASkip {
						t.Fatalf("%s, %s: due at %s for %s", name, s.InWords(), at, wantDay)
					}
					due, wantDay = s.next(due, s.latest(due, zone), due.Add(leastGap), zone), wantDay+s.days()
				}
			}
		}
	}
}

func wallClock(at time.Time) time.Time {
	_, offset := at.Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}
