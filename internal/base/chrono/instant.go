package chrono

import (
	"bytes"
	"fmt"
	"time"
)

// Instant is a moment in Unix milliseconds. Zero means none.
type Instant int64

// Clock tells the time. Production passes Now.
type Clock func() Instant

// Now is the system's clock.
func Now() Instant { return InstantOf(time.Now()) }

// InstantOf drops what is finer than a millisecond.
func InstantOf(t time.Time) Instant { return Instant(t.UnixMilli()) }

// Time is the instant in UTC.
func (i Instant) Time() time.Time { return time.UnixMilli(int64(i)).UTC() }

// Date is the instant's day in a time zone.
func (i Instant) Date(zone *time.Location) Date { return DateOf(i.Time().In(zone)) }

// Add moves the instant by d.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d.Milliseconds()) }

// Sub is how long after earlier the instant is.
func (i Instant) Sub(earlier Instant) time.Duration { return i.Time().Sub(earlier.Time()) }

func (i Instant) String() string {
	text, _ := i.MarshalText()
	return string(text)
}

// MarshalText writes RFC 3339 in UTC, always with milliseconds.
func (i Instant) MarshalText() ([]byte, error) {
	const length = len("2027-03-12T09:30:00.000Z")
	t := i.Time()

	// The standard layout is three times as fast as one with milliseconds, so they are added by hand.
	text := t.AppendFormat(make([]byte, 0, length), time.RFC3339)
	text = bytes.TrimSuffix(text, []byte("Z"))

	ms := t.Nanosecond() / int(time.Millisecond)
	return append(text, '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10), 'Z'), nil
}

// UnmarshalText reads RFC 3339, whose T and Z may be lower case.
func (i *Instant) UnmarshalText(text []byte) error {
	var t time.Time
	if err := t.UnmarshalText(bytes.ToUpper(text)); err != nil || t.UnixMilli() <= 0 {
		return fmt.Errorf("%.40q is not an RFC 3339 time after 1970, such as 2027-03-12T09:30:00Z", text)
	}
	*i = InstantOf(t)
	return nil
}
