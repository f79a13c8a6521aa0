// Package prose writes numbers and times as people read them, alike in pages, e-mail and the terminal.
package prose

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Number groups thousands: 12,500.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count takes a noun whose plural ends in s: 1 night, 1,200 nights.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent rounds to one decimal place, so that a column of gaps lines up.
func Percent(p money.Percent) string {
	tenths := (p + money.Point/20) / (money.Point / 10)
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

// Time names its zone, for a reader who may be in another.
func Time(at chrono.Instant, zone *time.Location) string {
	return at.Time().In(zone).Format("2 January 2006 at 15:04 MST")
}
