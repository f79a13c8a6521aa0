package portal

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bojanz/currency"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/report/overview"
)

var formatFuncs = template.FuncMap{
	"asset":       assetPath,
	"channel":     channelName,
	"count":       prose.Count,
	"number":      prose.Number,
	"label":       label,
	"sentence":    sentence,
	"isStale":     overview.IsStale,
	"isNew":       overview.IsNew,
	"euros":       money.EUR.Format,
	"euroDecimal": money.EUR.Decimal,
	"wholePrice":  wholePrice,
	"night":       func(d chrono.Date) string { return d.Time().Format("Mon 2 Jan 2006") },
	"date":        func(layout string, d chrono.Date) string { return d.Time().Format(layout) },
	"pct":         prose.Percent,
	"terms":       terms,
	"phrases":     phrases,
	"scoreParts":  scoreParts,
	"capitalised": capitalised,
	"join":        strings.Join,
	"nightSpan":   nightSpan,
	"mailbox":     func(address string) string { return strings.Split(address, "@")[0] },
	"boards": func() []option {
		return optionsOf(parity.RoomOnly, parity.Breakfast, parity.HalfBoard, parity.FullBoard, parity.AllInclusive)
	},
	"cancellations": func() []option { return optionsOf(parity.FreeCancellation, parity.NoFreeCancellation) },
	"currencies": func() (options []option) {
		for _, code := range slices.Sorted(slices.Values(currency.GetCurrencyCodes())) {
			options = append(options, option{code, code})
		}
		return options
	},
}

// labels are the words for stored names where capitals and spaces alone would not do.
var labels = map[string]string{
	"confirmed": "Rate disparity", "seen_twice": "Cheaper on Google",
	"seller_page": "Seller’s page", "google": "Google Hotels",
	"free": "Free cancellation", "unknown": "Not stated", "": "Not stated", "admin": "Administrator",
}

// label is what users call a value of an enumeration.
func label(value any) string {
	name := fmt.Sprint(value)
	return cmp.Or(labels[name], capitalised(strings.ReplaceAll(name, "_", " ")))
}

func optionsOf[T fmt.Stringer](values ...T) (options []option) {
	for _, value := range values {
		options = append(options, option{value.String(), label(value)})
	}
	return options
}

func channelName(channel parity.Channel) string {
	if channel == parity.Direct {
		return "Your hotel"
	}
	return seller.Name(channel)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// sentence makes one of a fault's clause. An address that starts it keeps its spelling.
func sentence(clause string) string {
	if first, _, _ := strings.Cut(clause, " "); strings.Contains(first, "@") {
		return clause + "."
	}
	return capitalised(clause) + "."
}

// terms lists those that are known.
func terms(board parity.Board, cancellation parity.Cancellation) string {
	return phrases(offer.Terms(board, cancellation, 0))
}

func phrases(all []string) string { return capitalised(strings.Join(all, " · ")) }

// nightSpan is from one night to another, as short as is clear.
func nightSpan(first, last chrono.Date) string {
	from, to := first.Time(), last.Time()
	switch {
	case first == last:
		return to.Format("Mon 2 Jan")
	case from.Year() == to.Year() && from.Month() == to.Month():
		return from.Format("2") + "–" + to.Format("2 Jan")
	}
	return from.Format("2 Jan") + " – " + to.Format("2 Jan")
}

// wholePrice rounds to whole units, for where there is little room.
func wholePrice(in money.Currency, price money.Minor) string {
	whole, _, _ := strings.Cut(in.Format((price+in.Unit()/2)/in.Unit()*in.Unit()), ".")
	return whole
}
