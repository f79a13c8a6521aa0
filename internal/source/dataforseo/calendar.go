package dataforseo

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

// calendarEntry is one night, however long the task's own stay is.
type calendarEntry struct {
	Price    source.Number `json:"price"`
	Currency string        `json:"currency"`
	CheckIn  string        `json:"check_in_date"`
}

// parseCalendar keeps the nights that were asked for: DataForSEO may run on to the end of a month.
func parseCalendar(body []byte, asked source.Asked, firstNight, lastNight chrono.Date) (source.Calendar, error) {
	found, err := resultOf(body)
	if err != nil {
		return source.Calendar{}, err
	}

	// When its own stay is not on sale, the reply may state other dates. The calendar is of use all the same.
	calendar := source.Calendar{ReadAt: asked.At}
	if collector, err := found.collect(asked); err == nil {
		calendar.ReadAt = collector.ReadAt
		calendar.Readings, _ = collector.Readings() // fails only if there are none
	}

	for _, entry := range found.Prices.Calendar {
		currency, err := money.ParseCurrency(cmp.Or(entry.Currency, found.Prices.Currency))
		if err != nil {
			continue
		}

		night := source.NightPrice{
			Date:     source.DateIn(entry.CheckIn),
			Price:    source.Price(currency, entry.Price),
			Currency: currency,
		}
		if night.Price != 0 && firstNight <= night.Date && night.Date <= lastNight {
			calendar.Nights = append(calendar.Nights, night)
		}
	}
	if len(calendar.Nights) == 0 && len(calendar.Readings) == 0 {
		return source.Calendar{}, source.Fail(source.NoPrices, "")
	}

	slices.SortFunc(calendar.Nights, func(a, b source.NightPrice) int { return cmp.Compare(a.Date, b.Date) })
	return calendar, nil
}
