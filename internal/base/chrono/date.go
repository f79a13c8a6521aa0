// Package chrono holds the two kinds of time that the product stores and sends: a calendar date and an
// instant. Both are integers, so they compare with < and mean the same in both databases.
package chrono

import (
	"fmt"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// Date is a calendar day, counted from 1970-01-01. Zero means none; adding n moves it n days.
type Date int32

// LastDate is the last that can be written, and stands for no end.
const LastDate Date = 2_932_896 // 9999-12-31

// DateOf is the day that t falls on in its own time zone.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// ParseDate reads YYYY-MM-DD.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil || t.Unix() <= 0 {
		return 0, fmt.Errorf("%.40q is not a date after 1970, written YYYY-MM-DD", text)
	}
	return DateOf(t), nil
}

// Time is the day's midnight in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// FirstOfMonth is the first day of the date's month.
func (d Date) FirstOfMonth() Date { return d - Date(d.Time().Day()-1) }

// LastOfMonth is the last day of the date's month.
func (d Date) LastOfMonth() Date { return (d.FirstOfMonth() + 31).FirstOfMonth() - 1 }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText writes YYYY-MM-DD.
func (d Date) MarshalText() ([]byte, error) { return d.Time().AppendFormat(nil, time.DateOnly), nil }

// UnmarshalText reads YYYY-MM-DD.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}
