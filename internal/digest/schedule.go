package digest

import (
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/report"
)

// Frequency is how often a recipient gets a mail. Each period has one: a day, a week from Monday, or a month.
type Frequency string

// The frequencies.
const (
	Daily   Frequency = "daily"
	Weekly  Frequency = "weekly"
	Monthly Frequency = "monthly" // on the 1st, the report of the month before
)

// Weekday is a day's English name in lower case.
type Weekday string

// Weekdays is the days of a week, in order.
var Weekdays = []Weekday{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// Schedule is when a mail goes out.
type Schedule struct {
	Frequency Frequency `json:"frequency" enum:"daily,weekly,monthly" doc:"monthly is the report, on the 1st."`
	Weekday   Weekday   `json:"weekday,omitzero" enum:"monday,tuesday,wednesday,thursday,friday,saturday,sunday"`
	Hour      int       `json:"hour" minimum:"0" maximum:"23" doc:"In the hotel's time zone, or the one given."`
}

func (s Schedule) validate() error {
	switch {
	case !slices.Contains([]Frequency{Daily, Weekly, Monthly}, s.Frequency):
		return fault.Field("frequency", "must be daily, weekly or monthly")
	case s.Frequency == Weekly && !slices.Contains(Weekdays, s.Weekday):
		return fault.Field("weekday", "must be a day from monday to sunday, for a weekly digest")
	case s.Hour < 0 || s.Hour > 23:
		return fault.Field("hour", "must be from 0 to 23")
	}
	return nil
}

// IsReport is true of the monthly report, and false of a digest.
func (s Schedule) IsReport() bool { return s.Frequency == Monthly }

// InWords is such as "Mondays at 07:00".
func (s Schedule) InWords() string {
	switch s.Frequency {
	case Weekly:
		return fmt.Sprintf("%ss at %02d:00", prose.Capitalised(string(s.Weekday)), s.Hour)
	case Monthly:
		return fmt.Sprintf("on the 1st at %02d:00", s.Hour)
	}
	return fmt.Sprintf("daily at %02d:00", s.Hour)
}

// periodOf is the period that a day is in.
func (s Schedule) periodOf(day chrono.Date) report.Period {
	switch s.Frequency {
	case Weekly:
		const aMonday = 4 // 5 January 1970
		monday := day - (day-aMonday)%7
		return report.Period{From: monday, To: monday + 6}
	case Monthly:
		return report.MonthOf(day)
	}
	return report.Period{From: day, To: day}
}

// slot is a period's one scheduled time.
func (s Schedule) slot(period report.Period, zone *time.Location) chrono.Instant {
	date := period.From
	if s.Frequency == Weekly {
		date += chrono.Date(slices.Index(Weekdays, s.Weekday))
	}
	year, month, day := date.Time().Date()
	at := time.Date(year, month, day, s.Hour, 0, 0, 0, zone)

	// An hour that the clocks skip gives way to the moment at which they skip it.
	cameOutEarly := chrono.DateOf(at) < date || (chrono.DateOf(at) == date && at.Hour() < s.Hour)
	if cameOutEarly {
		_, at = at.ZoneBounds()
	}

	// Greenland skips a day's last hour, and the mail must still belong to that day.
	if chrono.DateOf(at) > date {
		at = at.Add(-time.Minute)
	}
	return chrono.InstantOf(at)
}

// latest is the last scheduled time that has come. A mail that is periods late stands for that one alone.
func (s Schedule) latest(now chrono.Instant, zone *time.Location) chrono.Instant {
	period := s.periodOf(now.Date(zone))
	if slot := s.slot(period, zone); slot <= now {
		return slot
	}
	return s.slot(s.periodOf(period.From-1), zone)
}

// next is the first scheduled time after notBefore, in the present period or a later one, whose period has
// had no mail. It may have passed: moving the hour back does not cost a period its mail.
func (s Schedule) next(now, served, notBefore chrono.Instant, zone *time.Location) chrono.Instant {
	day := now.Date(zone)
	if served != 0 {
		day = max(day, s.periodOf(served.Date(zone)).To+1)
	}

	period := s.periodOf(day)
	for s.slot(period, zone) <= notBefore {
		period = s.periodOf(period.To + 1)
	}
	return s.slot(period, zone)
}
