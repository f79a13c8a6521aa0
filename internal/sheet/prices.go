package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// priceWord is what a text that is no price says in a price's place.
type priceWord uint8

const (
	noPriceWord priceWord = iota
	soldOutWord
	unknownWord
)

func (t *table) wordOf(text string) priceWord {
	if word, known := t.words[text]; known || text == "" {
		return word
	}
	switch {
	case vocab.IsSoldOut(text):
		return remember(t.words, text, soldOutWord)
	case vocab.IsNoPrice(text) || isNumeric(text):
		return remember(t.words, text, noPriceWord)
	}
	return remember(t.words, text, unknownWord)
}

func amountIn(row grid.Row, column int) (cell.Amount, bool) {
	text := row.Text(column)
	switch {
	case text == "":
		return cell.Amount{}, false
	case row.Cells[column].Number:
		return cell.ParseNumber(text)
	}
	return cell.ParseAmount(text)
}

// price is zero for a cell that holds none. c is the column of prices that the cell is, or belongs to.
func (t *table) price(row grid.Row, c *column, at int) (money.Minor, money.Currency, error) {
	if t.words[row.Text(at)] != noPriceWord {
		return 0, "", nil
	}
	amount, ok := amountIn(row, at)
	if !ok || amount.IsZero() {
		return 0, "", nil
	}
	currency, err := t.currencyOf(row, c, at, amount.Sign)
	if err != nil {
		return 0, "", err
	}
	if currency != t.lastCurrency {
		t.lastCurrency, t.lastDigits = currency, currency.Digits()
	}
	places := t.lastDigits
	if c.role == vocab.PriceMinor {
		places = 0
	}
	if amount.Doubtful != 0 && !t.exact {
		if amount, ok = t.settleMark(amount, places); !ok {
			return 0, "", t.problem(row.Address(at), "the price %s is ambiguous: its %q may set off thousands or decimals", quote(row.Text(at)), amount.Doubtful).
				settledBy(OptionDecimalMark, string(Point), string(Comma))
		}
	}
	price := amount.Minor(places)
	if price > money.MaxMinor {
		return 0, "", t.problem(row.Address(at), "%s is too large for a price", quote(row.Text(at)))
	}
	return price, currency, nil
}

// How many times larger or smaller than the sheet's usual price one such as 1.240 may be read.
const plausibleRatio = 30

// settleMark reads a price such as 1.240 in the light of the sheet's other prices.
func (t *table) settleMark(amount cell.Amount, places int) (cell.Amount, bool) {
	if t.mark != 0 {
		if t.mark == amount.Doubtful {
			return amount, true
		}
		return amount.Grouped(), true
	}
	s := t.surveyPrices(false)
	asDecimal, _ := amount.Whole()
	usual := s.sum / max(s.count, 1)
	switch isMark := strings.IndexByte(s.marks, amount.Doubtful) >= 0; {
	case isMark:
		return amount, len(s.marks) == 1 && (places >= 3 || asDecimal*plausibleRatio >= usual)
	case s.marks != "", places < 3 && (usual == 0 || wholeUnits(amount) <= usual*plausibleRatio):
		return amount.Grouped(), true
	}
	return amount, false
}

// currencyOf takes the nearest word on the matter. A sign such as $ waits for one that says which dollar.
func (t *table) currencyOf(row grid.Row, c *column, at int, inCell cell.Sign) (money.Currency, error) {
	inRow, inFormat := t.signOf(row.Text(t.currencyAt)), t.signOf(row.Cells[at].Unit)
	if text := row.Text(t.currencyAt); inRow == "" && text != "" && !vocab.IsBlank(text) {
		return "", t.problem(row.Address(t.currencyAt), "%s is not a currency, such as EUR", quote(text))
	}
	if inRow.Currency() != "" && !inCell.Allows(inRow.Currency()) {
		return "", t.problem(row.Address(at), "the price %s is not in its row's currency, %s", quote(row.Text(at)), inRow)
	}
	var shared cell.Sign
	for _, sign := range [...]cell.Sign{inCell, inRow, inFormat, c.sign, cell.Sign(t.Currency)} {
		if shared.Allows(sign.Currency()) {
			return sign.Currency(), nil
		} else if shared == "" {
			shared = sign
		}
	}
	fitting := currenciesAmong(t.blockSigns, shared)
	if len(fitting) != 1 {
		signs := t.surveyPrices(true).signs
		if fitting = currenciesAmong(signs, shared); len(signs) == 1 && shared == "" {
			shared = signs[0]
		}
	}
	if len(fitting) == 1 {
		return fitting[0].Currency(), nil
	}
	if len(fitting) == 0 && t.takesHomeCurrency(shared) {
		return t.home.Currency, nil
	}
	return "", t.noCurrency(row, at, shared, fitting)
}

func currenciesAmong(signs []cell.Sign, shared cell.Sign) []cell.Sign {
	misfit := func(sign cell.Sign) bool { return !shared.Allows(sign.Currency()) }
	if !slices.ContainsFunc(signs, misfit) {
		return signs
	}
	return slices.DeleteFunc(slices.Clone(signs), misfit)
}

func (t *table) noCurrency(row grid.Row, at int, shared cell.Sign, named []cell.Sign) *Error {
	reason := "no cell, heading or title names one"
	var choices []string
	for _, sign := range named {
		choices, reason = append(choices, string(sign)), "the sheet names several"
	}
	for _, currency := range shared.Candidates()[:min(4, len(shared.Candidates()))] {
		choices, reason = append(choices, string(currency)), "several currencies are written "+string(shared)
	}
	return t.problem(row.Address(at), "the currency of %s is unclear: %s", quote(row.Text(at)), reason).settledBy(OptionCurrency, choices...)
}

func (t *table) signOf(text string) cell.Sign {
	if sign, known := t.signs[text]; known || text == "" {
		return sign
	}
	sign := cell.ParseSign(text)
	if _, found := cell.CutSigns(text); sign == "" && len(found) > 0 { // Euro (EUR)
		sign = found[0]
	}
	return remember(t.signs, text, sign)
}

// priceSurvey is what a sheet's prices and notes show of how it writes money.
type priceSurvey struct {
	marks      string // the decimal marks in use
	sum, count int64  // of the prices that have only one reading
	signs      []cell.Sign
	whole      bool // it went to the end of the sheet
}

// surveyRows is how many rows are enough to know a sheet's decimal mark by, once one has been seen.
const surveyRows = 5000

func (t *table) surveyPrices(whole bool) *priceSurvey {
	if t.survey != nil && (t.survey.whole || !whole) {
		return t.survey
	}
	s, notes := &priceSurvey{signs: slices.Clone(t.blockSigns), whole: whole}, 0
	for rows := t.sheet.Rows(); ; {
		row, more := rows.Next()
		if !more || !whole && s.marks != "" && row.Number > surveyRows {
			break
		}
		if row.Number > t.header.Number && !t.surveyPriceRow(s, row) && notes < headerSearch {
			notes, s.signs = notes+1, withSigns(s.signs, readTitle([]grid.Row{row}).signs...)
		}
	}
	for _, name := range []string{t.sheet.Name, t.fileName} {
		if _, signs := cell.CutSigns(name); len(currenciesAmong(s.signs, "")) == 0 {
			s.signs = withSigns(s.signs, signs...)
		}
	}
	if len(currenciesAmong(s.signs, "")) == 0 {
		s.signs = withSigns(s.signs, t.cover.signs...)
	}
	t.survey = s
	return s
}

func (t *table) surveyPriceRow(s *priceSurvey, row grid.Row) (priced bool) {
	for _, c := range t.prices {
		amount, ok := amountIn(row, c.index)
		if !ok {
			continue
		}
		priced, s.signs = true, withSigns(s.signs, amount.Sign, t.signOf(row.Cells[c.index].Unit), t.signOf(row.Text(t.currencyAt)))
		if amount.Mark != 0 && strings.IndexByte(s.marks, amount.Mark) < 0 {
			s.marks += string(amount.Mark)
		}
		if amount.Doubtful == 0 && !amount.IsZero() {
			s.sum, s.count = s.sum+wholeUnits(amount), s.count+1
		}
	}
	return priced
}
