package sheet

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// amountHabits is how a sheet writes money, as far as it has had to be found out.
type amountHabits struct {
	mark    byte // the decimal mark from the options, or zero
	survey  *priceSurvey
	remarks cache[remark]
	signs   cache[cell.Sign]
	digits  map[money.Currency]int
}

func newAmountHabits(options Options) amountHabits {
	return amountHabits{
		mark:    decimalMarks[options.DecimalMark],
		remarks: cache[remark]{},
		signs:   cache[cell.Sign]{},
		digits:  map[money.Currency]int{},
	}
}

// remark is what a text says in a price's place. The zero value is a familiar reason for a missing price.
type remark struct {
	soldOut   bool
	minNights int
	unknown   bool
}

func (t *table) remarkIn(text string) remark {
	if r, known := t.amounts.remarks[text]; known || text == "" {
		return r
	}

	r := remark{minNights: vocab.MinNightsIn(text)}
	r.soldOut = vocab.IsSoldOut(text) || r.minNights > 1
	r.unknown = !r.soldOut && !vocab.IsNoPrice(text) && !cell.IsAmount(text)
	t.amounts.remarks.put(text, r)
	return r
}

func parseAmountIn(row grid.Row, column int) (cell.Amount, bool) {
	text := row.Text(column)
	switch {
	case text == "":
		return cell.Amount{}, false
	case row.Cells[column].Number:
		return cell.ParseNumber(text)
	}
	return cell.ParseAmount(text)
}

// amountIn is zero for a cell that holds none. prices is the column of prices that c is, or belongs to.
func (t *table) amountIn(row grid.Row, c, prices *layout.Column) (money.Minor, money.Currency, error) {
	amount, ok := parseAmountIn(row, c.Index)
	if !ok {
		var err error
		if amount, err = t.strangeAmountIn(row, c.Index); err != nil {
			return 0, "", err
		}
	}
	if amount.IsZero() {
		return 0, "", nil
	}

	currency, err := t.currencyOf(row, c.Index, amount.Sign, cmp.Or(c.Sign, prices.Sign))
	if err != nil {
		return 0, "", err
	}
	places := t.digitsOf(currency)
	if c.Role == vocab.PriceMinor {
		places = 0
	}

	text := row.Text(c.Index)
	if amount.Doubtful != 0 && !t.block.Exported {
		settled, ok := t.settleMark(amount, places)
		if !ok {
			return 0, "", t.errorAt(row, c.Index, "the price %s is ambiguous: its %q may set off thousands or decimals",
				quote(text), amount.Doubtful).settledBy(OptionDecimalMark, string(Point), string(Comma))
		}
		amount = settled
	}

	minor := amount.Minor(places)
	if minor > money.MaxMinor {
		return 0, "", t.errorAt(row, c.Index, "%s is too large for a price", quote(text))
	}
	return minor, currency, nil
}

// strangeAmountIn reads a number beside a sign that we do not know, if all the sheet's prices are written so and
// the user has named the currency. Among other prices, "180 pts" is none.
func (t *table) strangeAmountIn(row grid.Row, column int) (cell.Amount, error) {
	text := row.Text(column)
	if !t.remarkIn(text).unknown {
		return cell.Amount{}, nil
	}

	amount, sign, ok := cell.ParseStrangeAmount(text)
	switch {
	case !ok || sign != t.surveyPrices(true).onlyStrangeSign():
		return cell.Amount{}, nil
	case t.options.Currency == "":
		return cell.Amount{}, t.errorAt(row, column, "the currency of %s is unclear: %s is no sign that we know",
			quote(text), quote(sign)).settledBy(OptionCurrency)
	}
	return amount, nil
}

func (t *table) digitsOf(currency money.Currency) int {
	digits, known := t.amounts.digits[currency]
	if !known {
		digits = currency.Digits()
		t.amounts.digits[currency] = digits
	}
	return digits
}

// plausibleRatio is how many times larger or smaller than the sheet's usual price one such as 1.240 may be read.
const plausibleRatio = 30

// settleMark reads a price such as 1.240 in the light of the sheet's other prices.
func (t *table) settleMark(amount cell.Amount, places int) (settled cell.Amount, ok bool) {
	switch t.amounts.mark {
	case 0:
	case amount.Doubtful:
		return amount, true
	default:
		return amount.Grouped(), true
	}

	survey := t.surveyPrices(false)
	usual := survey.usualPrice()
	asDecimals, _ := amount.Whole()
	asThousands, _ := amount.Grouped().Whole()

	switch {
	case slices.Contains(survey.marks, amount.Doubtful):
		return amount, len(survey.marks) == 1 && (places >= 3 || asDecimals*plausibleRatio >= usual)
	case len(survey.marks) > 0:
		return amount.Grouped(), true
	}
	return amount.Grouped(), places < 3 && (usual == 0 || asThousands <= usual*plausibleRatio)
}
