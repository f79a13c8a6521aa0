package digest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
)

// Frequency is how often a digest goes out.
type Frequency string

// The frequencies. A daily digest's period is a day at the hotel; a weekly one's is Monday to Sunday.
const (
	Daily  Frequency = "daily"
	Weekly Frequency = "weekly"
)

// Weekday is a day's English name in lower case.
type Weekday string

// Weekdays is the days of a week, in order.
var Weekdays = []Weekday{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// Schedule is when a digest goes out.
type Schedule struct {
	Frequency Frequency `json:"frequency" enum:"daily,weekly"`
	Weekday   Weekday   `json:"weekday,omitzero" enum:"monday,tuesday,wednesday,thursday,friday,saturday,sunday" doc:"Of a weekly digest."`
	Hour      int       `json:"hour" minimum:"0" maximum:"23" doc:"In the hotel's time zone."`
}

func (s Schedule) validate() error {
	switch {
	case s.Frequency != Daily && s.Frequency != Weekly:
		return fault.Field("frequency", "must be daily or weekly")
	case s.Frequency == Weekly && !slices.Contains(Weekdays, s.Weekday):
		return fault.Field("weekday", "must be a day from monday to sunday, for a weekly digest")
	case s.Hour < 0 || s.Hour > 23:
		return fault.Field("hour", "must be from 0 to 23")
	}
	return nil
}

// InWords is such as "Mondays at 07:00".
func (s Schedule) InWords() string {
	if s.Frequency == Weekly {
		return fmt.Sprintf("%s%ss at %02d:00", strings.ToUpper(string(s.Weekday[:1])), s.Weekday[1:], s.Hour)
	}
	return fmt.Sprintf("daily at %02d:00", s.Hour)
}

func (s Schedule) days() chrono.Date {
	if s.Frequency == Weekly {
		return 7
	}
	return 1
}

// period is the first day of the period that an instant is in.
func (s Schedule) period(at chrono.Instant, zone *time.Location) chrono.Date {
	const aMonday = 4 // 5 January 1970
	day := at.Date(zone)
	return day - (day-aMonday)%s.days()
}

// slot is a period's one scheduled time. An hour that the clocks skip gives way to the next.
func (s Schedule) slot(period chrono.Date, zone *time.Location) chrono.Instant {
	if s.Frequency == Weekly {
		period += chrono.Date(slices.Index(Weekdays, s.Weekday))
	}
	year, month, day := period.Time().Date()
	at := time.Date(year, month, day, s.Hour, 0, 0, 0, zone)
	if chrono.DateOf(at) < period || chrono.DateOf(at) == period && at.Hour() < s.Hour {
		_, at = at.ZoneBounds()
	}
	if chrono.DateOf(at) > period { // Greenland skips a day's last hour
		at = at.Add(-time.Minute)
	}
	return chrono.InstantOf(at)
}

// latest is the last scheduled time that has come. A digest that is periods late stands for that one alone.
func (s Schedule) latest(now chrono.Instant, zone *time.Location) chrono.Instant {
	period := s.period(now, zone)
	if slot := s.slot(period, zone); slot <= now {
		return slot
	}
	return s.slot(period-s.days(), zone)
}

// next is the first scheduled time after notBefore, in the present period or a later one, whose period has
// had no digest. It may have passed: moving the hour back does not cost a period its digest.
func (s Schedule) next(now, served, notBefore chrono.Instant, zone *time.Location) chrono.Instant {
	period := s.period(now, zone)
	if served != 0 {
		period = max(period, s.period(served, zone)+s.days())
	}
	for s.slot(period, zone) <= notBefore {
		period += s.days()
	}
	return s.slot(period, zone)
}
