package sheet

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// currencyOf takes the nearest word on the matter: the cell's, its row's, its format's, its heading's, the
// option's, the title's, the sheet's, and last the hotel's. A sign such as $ waits for one that says which dollar.
func (t *table) currencyOf(row grid.Row, column int, inCell, inHeading cell.Sign) (money.Currency, error) {
	inRow, err := t.signOfRow(row)
	if err != nil {
		return "", err
	}
	if inRow.Currency() != "" && !inCell.Allows(inRow.Currency()) {
		return "", t.errorAt(row, column, "the price %s is not in its row's currency, %s",
			quote(row.Text(column)), inRow)
	}
	inFormat := t.signIn(row.Cells[column].Unit)

	var shared cell.Sign
	for _, sign := range [...]cell.Sign{inCell, inRow, inFormat, inHeading, cell.Sign(t.options.Currency)} {
		if shared.Allows(sign.Currency()) {
			return sign.Currency(), nil
		}
		shared = cmp.Or(shared, sign)
	}

	fitting := currenciesAmong(t.block.signs, shared)
	if len(fitting) != 1 {
		inSheet := t.surveyPrices(true).signs
		fitting = currenciesAmong(inSheet, shared)
		if len(inSheet) == 1 {
			shared = cmp.Or(shared, inSheet[0])
		}
	}

	switch {
	case len(fitting) == 1:
		return fitting[0].Currency(), nil
	case len(fitting) == 0 && t.allowsHotelsCurrency(shared):
		t.noteHotelsCurrency()
		return t.locale.Currency, nil
	}
	return "", t.noCurrency(row, column, shared, fitting)
}

func (t *table) signOfRow(row grid.Row) (cell.Sign, error) {
	text := row.Text(t.block.currencyColumn)
	sign := t.signIn(text)
	if sign == "" && text != "" && !vocab.IsBlank(text) {
		return "", t.errorAt(row, t.block.currencyColumn, "%s is not a currency, such as EUR", quote(text))
	}
	return sign, nil
}

// signIn reads a cell that is known to hold a currency, such as "Euro (EUR)".
func (t *table) signIn(text string) cell.Sign {
	if sign, known := t.amounts.signs[text]; known || text == "" {
		return sign
	}

	sign := cell.ParseSign(text)
	if _, found := cell.CutSigns(text); sign == "" && len(found) > 0 {
		sign = found[0]
	}
	t.amounts.signs.put(text, sign)
	return sign
}

// currenciesAmong is the signs that name one currency, which the shared sign could stand for.
func currenciesAmong(signs []cell.Sign, shared cell.Sign) []cell.Sign {
	misfits := func(sign cell.Sign) bool { return !shared.Allows(sign.Currency()) }
	if !slices.ContainsFunc(signs, misfits) {
		return signs
	}
	return slices.DeleteFunc(slices.Clone(signs), misfits)
}

// allowsHotelsCurrency reports that neither the price's sign nor any other on the sheet speaks against it.
func (t *table) allowsHotelsCurrency(shared cell.Sign) bool {
	speaksAgainst := func(sign cell.Sign) bool { return !sign.Allows(t.locale.Currency) }
	if speaksAgainst(shared) {
		return false
	}
	return shared != "" || !slices.ContainsFunc(t.surveyPrices(true).signs, speaksAgainst)
}

func (t *table) noteHotelsCurrency() {
	if currency := t.locale.Currency; !t.noted[string(currency)] {
		t.noted[string(currency)] = true
		t.result.note("Prices that name no currency of their own were taken to be in %s.", currency)
	}
}

func (t *table) noCurrency(row grid.Row, column int, shared cell.Sign, named []cell.Sign) *Error {
	const commonest = 4

	reason := "no cell, heading or title names one"
	var choices []string
	for _, sign := range named {
		reason = "the sheet names several"
		choices = append(choices, string(sign))
	}

	candidates := shared.Candidates()
	for _, currency := range candidates[:min(len(candidates), commonest)] {
		reason = "several currencies are written " + string(shared)
		choices = append(choices, string(currency))
	}

	return t.errorAt(row, column, "the currency of %s is unclear: %s", quote(row.Text(column)), reason).
		settledBy(OptionCurrency, choices...)
}
