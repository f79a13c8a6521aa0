package report

import (
	"cmp"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Period is the arrivals that a report covers, past or coming. The zero value is all coming stays.
type Period struct {
	From chrono.Date // zero for today, at each hotel
	To   chrono.Date // zero for no end
}

// ParsePeriod reads the first and the last arrival. Either may be empty.
func ParsePeriod(from, to string) (Period, error) {
	dates, err := finding.Query{From: from, To: to}.Filter()
	if err != nil {
		return Period{}, err
	}
	if dates.To != 0 && dates.To < dates.From {
		return Period{}, fault.Field("to", "must not be before the first night")
	}
	return Period{From: dates.From, To: dates.To}, nil
}

// MonthOf is the calendar month that a date is in.
func MonthOf(date chrono.Date) Period {
	return Period{From: date.FirstOfMonth(), To: date.LastOfMonth()}
}

func addMonths(firstOfMonth chrono.Date, months int) chrono.Date {
	return chrono.InstantOf(firstOfMonth.Time().AddDate(0, months, 0)).Date(time.UTC)
}

// IsBounded reports that the period has both its dates. Only then is there a period before it.
func (p Period) IsBounded() bool { return p.From != 0 && p.To != 0 }

// Before is the period of the same length that ends where this one starts. Before whole months come whole months.
func (p Period) Before() Period {
	if p.From != p.From.FirstOfMonth() || p.To != p.To.LastOfMonth() {
		return Period{From: p.From - (p.To - p.From + 1), To: p.From - 1}
	}

	first, last := p.From.Time(), p.To.Time()
	months := 12*(last.Year()-first.Year()) + int(last.Month()-first.Month()) + 1
	return Period{From: addMonths(p.From, -months), To: p.From - 1}
}

// String names the period in a heading.
func (p Period) String() string {
	switch {
	case p == Period{}:
		return "Coming stays"
	case p.From == 0:
		return "Coming stays until " + prose.Day(p.To)
	case p.To == 0:
		return "From " + prose.Day(p.From)
	case p == MonthOf(p.From):
		return p.From.Time().Format("January 2006")
	default:
		return prose.Day(p.From) + " to " + prose.Day(p.To)
	}
}

// span is a period's dates at one hotel. Queries take them as $1 and $2.
type span struct {
	scope    store.Scope
	from, to chrono.Date
}

func (p Period) at(h hotel.Hotel, now chrono.Instant) span {
	from := p.From
	if from == 0 {
		from = h.Today(now)
	}
	return span{scope: h.Scope(), from: from, to: cmp.Or(p.To, chrono.LastDate)}
}

// inSpan selects the stays of a span.
const inSpan = `hotel_id IN ($hotels) AND stay_date BETWEEN $1 AND $2`
