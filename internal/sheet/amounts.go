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

// priceSurvey is what a sheet's prices and notes show of how it writes money.
type priceSurvey struct {
	marks        []byte // the decimal marks in use
	signs        []cell.Sign
	strangeSigns []string // the first two that we do not know
	amounts      int      // how many cells were read without such a sign
	sum, count   int64    // of the prices that have only one reading
	complete     bool     // it went to the end of the sheet
}

func (s *priceSurvey) usualPrice() int64 { return s.sum / max(s.count, 1) }

func (s *priceSurvey) onlyStrangeSign() string {
	if s.amounts > 0 || len(s.strangeSigns) != 1 {
		return ""
	}
	return s.strangeSigns[0]
}

const (
	surveyRows  = 5000 // are enough to know a sheet's decimal mark by, once one has been seen
	surveyNotes = 100  // rows without prices are searched for a currency
)

func (t *table) surveyPrices(complete bool) *priceSurvey {
	if s := t.amounts.survey; s != nil && (s.complete || !complete) {
		return s
	}

	s := &priceSurvey{signs: slices.Clone(t.block.signs), complete: complete}
	notes := 0
	rows := t.sheet.Rows()
	for row, more := rows.Next(); more; row, more = rows.Next() {
		if !complete && len(s.marks) > 0 && row.Number > surveyRows {
			break
		}
		if row.Number > t.block.Header.Number && !t.surveyPriceRow(s, row) && notes < surveyNotes {
			notes++
			s.signs = cell.AddSigns(s.signs, t.finder.ReadTitle([]grid.Row{row}).Signs...)
		}
	}

	_, inSheetName := cell.CutSigns(t.sheet.Name)
	_, inFileName := cell.CutSigns(t.fileName)
	for _, signs := range [][]cell.Sign{inSheetName, inFileName, t.cover.Signs} {
		if len(currenciesAmong(s.signs, "")) == 0 {
			s.signs = cell.AddSigns(s.signs, signs...)
		}
	}

	t.amounts.survey = s
	return s
}

func (t *table) surveyPriceRow(s *priceSurvey, row grid.Row) (priced bool) {
	for _, p := range t.block.prices {
		if p.isLeftOut() {
			continue
		}
		amount, ok := parseAmountIn(row, p.Index)
		if !ok {
			t.surveyStrangeSign(s, row.Text(p.Index))
			continue
		}

		priced = true
		inFormat, inRow := t.signIn(row.Cells[p.Index].Unit), t.signIn(row.Text(t.block.currencyAt))
		s.signs = cell.AddSigns(s.signs, amount.Sign, inFormat, inRow)
		if amount.Mark != 0 && !slices.Contains(s.marks, amount.Mark) {
			s.marks = append(s.marks, amount.Mark)
		}
		if amount.IsZero() {
			continue
		}

		s.amounts++
		if whole, _ := amount.Whole(); amount.Doubtful == 0 {
			s.sum += whole
			s.count++
		}
	}
	return priced
}

func (t *table) surveyStrangeSign(s *priceSurvey, text string) {
	if len(s.strangeSigns) == 2 || !t.remarkIn(text).unknown {
		return
	}
	if _, sign, ok := cell.ParseStrangeAmount(text); ok && !slices.Contains(s.strangeSigns, sign) {
		s.strangeSigns = append(s.strangeSigns, sign)
	}
}
