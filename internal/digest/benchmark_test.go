package digest_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// BenchmarkSendingADaysDigests mails one to each hotel's desk, and one about them all to a manager.
// Each hotel has 120 open findings in three cases.
func BenchmarkSendingADaysDigests(b *testing.B) {
	for _, hotels := range []int{50, 500} {
		b.Run(fmt.Sprint("hotels=", hotels), func(b *testing.B) {
			w := start(b, storetest.SQLite(b))
			for i := range hotels {
				h := w.NewHotel(fmt.Sprint("Hotel ", i))
				h.SetRule(func(r *hotel.AlertRule) { r.WebhookURL = "" })
				h.Check(slices.Concat(
					nights(h, "booking", 200, 259, 18000),
					nights(h, "expedia", 260, 289, 18500),
					nights(h, "agoda", 290, 319, 15000),
				)...)
				w.add(h, fmt.Sprintf("desk-%d@hotel.example", i), atSeven)
				w.add(h, "manager@hotel.example", atSeven)
			}
			for b.Loop() {
				w.moveTo((w.Server.Now().Time().In(prague).Weekday()+1)%7, 7)
				w.send()
				for range hotels + 1 {
					w.smtp.Next(b)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*hotels), "µs/hotel")
		})
	}
}
