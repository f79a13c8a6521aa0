package digest

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Zones whose clocks change at night, at midnight, by half an hour, or not at all.
var zones = []string{
	"Europe/Prague", "America/New_York", "America/Havana", "America/Santiago", "America/Nuuk",
	"Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Kiritimati",
}

func TestEveryPeriodOfAYearHasOneSlotAtItsHour(t *testing.T) {
	for _, name := range zones {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}

		for hour := range 24 {
			followYear(t, zone, Schedule{Frequency: Daily, Hour: hour}, func(time.Time) bool { return true })
			followYear(t, zone, Schedule{Frequency: Weekly, Weekday: "sunday", Hour: hour},
				func(day time.Time) bool { return day.Weekday() == time.Sunday })
			followYear(t, zone, Schedule{Frequency: Monthly, Hour: hour},
				func(day time.Time) bool { return day.Day() == 1 })
		}
	}
}

// followYear serves a schedule through 2027, and wants one slot on each day that is to have one.
func followYear(t *testing.T, zone *time.Location, s Schedule, hasSlot func(day time.Time) bool) {
	t.Helper()
	start := chrono.InstantOf(time.Date(2027, 1, 1, 0, 0, 0, 0, zone))
	due := s.next(start, 0, start-1, zone)

	for day := start.Date(zone); day.Time().Year() == 2027; day++ {
		if !hasSlot(day.Time()) {
			continue
		}

		at := due.Time().In(zone)
		off := wallClock(at).Sub(day.Time().Add(time.Duration(s.Hour) * time.Hour)).Abs()
		clocksSkip := wallClock(at.Add(time.Minute)).Sub(wallClock(at.Add(-time.Minute))) > 2*time.Minute
		if chrono.DateOf(at) != day || off > time.Hour || (off > 0 && !clocksSkip) {
			t.Fatalf("%s, %s: due at %s for %s", zone, s.InWords(), at, day)
		}

		due = s.next(due, s.latest(due, zone), due.Add(leastGap), zone)
	}
}

func wallClock(at time.Time) time.Time {
	_, offset := at.Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}
