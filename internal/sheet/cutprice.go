package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// checkWidth catches a price such as 200,50 that has been cut in two at its comma.
func (t *table) checkWidth(row grid.Row) error {
	if t.sheet.Separator != ',' || !t.hasPriceBeyondHeader(row) && !t.hasCutPart(row) {
		return nil
	}
	return t.errorAt(row, len(row.Cells)-1,
		"the row has more cells than the header; a price with a comma in it needs quotation marks")
}

func (t *table) hasPriceBeyondHeader(row grid.Row) bool {
	last := len(row.Cells) - 1
	return last >= len(t.block.Columns) && (cell.IsAmount(row.Text(last)) || cell.ParseSign(row.Text(last)) != "")
}

// hasCutPart is for a row whose last column is empty, so that nothing is pushed beyond the header. Some programs end
// every row but the header with a comma, so it must be wider than the other rows too.
func (t *table) hasCutPart(row grid.Row) bool {
	if row.Width <= max(t.block.Header.Width, t.sheet.Width) {
		return false
	}

	return slices.ContainsFunc(t.block.prices, func(p *priceColumn) bool {
		text := row.Text(p.Index)
		return len(text) <= 2 && cell.IsAmount(text)
	})
}
