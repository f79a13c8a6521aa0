package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// priceSurvey is what a sheet's prices and notes show of how it writes money.
type priceSurvey struct {
	marks        []byte // the decimal marks in use
	signs        []cell.Sign
	strangeSigns []string // the first two that we do not know
	amounts      int      // how many cells were read without such a sign
	sum, count   int64    // of the prices that can be read in one way only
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
		inFormat, inRow := t.signIn(row.Cells[p.Index].Unit), t.signIn(row.Text(t.block.currencyColumn))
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
