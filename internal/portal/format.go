package portal

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// formatFuncs are how templates write values.
var formatFuncs = template.FuncMap{
	"asset":         assetPath,
	"channel":       channelName,
	"count":         prose.Count,
	"number":        prose.Number,
	"label":         label,
	"sentence":      sentence,
	"isStale":       report.IsStale,
	"isNew":         report.IsNew,
	"night":         func(d chrono.Date) string { return d.Time().Format("Mon 2 Jan 2006") },
	"date":          func(layout string, d chrono.Date) string { return d.Time().Format(layout) },
	"pct":           prose.Percent,
	"terms":         terms,
	"phrases":       phrases,
	"scoreParts":    scoreParts,
	"capitalised":   prose.Capitalised,
	"join":          strings.Join,
	"nightSpan":     nightSpan,
	"mailbox":       mailbox,
	"boards":        boardOptions,
	"cancellations": cancellationOptions,
	"currencies":    currencyOptions,
}

// labels are the words for stored names where capitals and spaces alone would not do.
var labels = map[string]string{
	"":            "Not stated",
	"admin":       "Administrator",
	"confirmed":   "Rate disparity",
	"free":        "Free cancellation",
	"google":      "Google Hotels",
	"seen_twice":  "Cheaper on Google",
	"seller_page": "Seller’s page",
	"unknown":     "Not stated",
}

// label is what users call a value of an enumeration.
func label(value any) string {
	name := fmt.Sprint(value)
	return cmp.Or(labels[name], prose.Capitalised(strings.ReplaceAll(name, "_", " ")))
}

func optionsOf[T fmt.Stringer](values ...T) []option {
	var options []option
	for _, value := range values {
		options = append(options, option{Value: value.String(), Label: label(value)})
	}
	return options
}

func boardOptions() []option {
	return optionsOf(parity.RoomOnly, parity.Breakfast, parity.HalfBoard, parity.FullBoard, parity.AllInclusive)
}

func cancellationOptions() []option {
	return optionsOf(parity.FreeCancellation, parity.NoFreeCancellation)
}

func currencyOptions() []option {
	var options []option
	for _, code := range slices.Sorted(slices.Values(currency.GetCurrencyCodes())) {
		options = append(options, option{Value: code, Label: code})
	}
	return options
}

// mailbox is what stands before an address's @.
func mailbox(address string) string {
	name, _, _ := strings.Cut(address, "@")
	return name
}

func channelName(channel parity.Channel) string {
	if channel == parity.Direct {
		return "Your hotel"
	}
	return channel.Name()
}

// sentence turns a fault's clause into a sentence. An address that starts it keeps its spelling.
func sentence(clause string) string {
	if first, _, _ := strings.Cut(clause, " "); strings.Contains(first, "@") {
		return clause + "."
	}
	if strings.HasSuffix(clause, "?") {
		return prose.Capitalised(clause)
	}
	return prose.Capitalised(clause) + "."
}

// terms writes a board and a cancellation term, leaving out what is unknown.
func terms(board parity.Board, cancellation parity.Cancellation) string {
	return phrases(parity.TermWords(board, cancellation, 0))
}

func phrases(all []string) string { return prose.Capitalised(strings.Join(all, " · ")) }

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
	units := (price + in.Unit()/2) / in.Unit()
	whole, _, _ := strings.Cut(in.Format(units*in.Unit()), ".")
	return whole
}
