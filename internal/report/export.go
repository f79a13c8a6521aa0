package report

import (
	"context"
	"io"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

var scoreHeadings = []string{"Win", "Meet", "Loss", "Not compared", "Parity %"}

func (r Rated) cells() []export.Cell {
	cells := []export.Cell{export.Int(r.Win), export.Int(r.Meet), export.Int(r.Loss), export.Int(r.NotCompared), {}}
	if r.ParityPct != nil {
		cells[4] = export.Percent(*r.ParityPct)
	}
	return cells
}

// Export writes a hotel's report as one table, whose first column names each row's section.
func (s *Service) Export(ctx context.Context, actor account.Actor, hotelID ident.ID, period Period, format export.Format, out io.Writer) error {
	r, err := s.Parity(ctx, actor, hotelID, period)
	if err != nil {
		return err
	}
	headings := slices.Concat([]string{"Section", "Item"}, scoreHeadings, []string{"Findings fixed", "Median minutes to fix"})
	const win, loss, notCompared, fixed = 2, 4, 5, 7 // columns
	var rows [][]export.Cell
	add := func(section string, item export.Cell, from int, figures ...export.Cell) {
		row := make([]export.Cell, len(headings))
		row[0], row[1] = export.Text(section), item
		copy(row[from:], figures)
		rows = append(rows, row)
	}
	addBars := func(section string, column int, bars []StayCount) {
		for _, bar := range bars {
			add(section, export.Text(bar.Label), column, export.Int(bar.Stays))
		}
	}
	add("All coming stays", export.Date(r.Today), win, r.cells()...)
	for _, band := range r.ByLeadTime {
		add("Lead time", export.Text(band.Label), win, band.cells()...)
	}
	addBars("Losses by seller", loss, r.LossesBySeller)
	addBars("Losses by likely cause (a guess)", loss, r.LossesByCause)
	addBars("Not compared", notCompared, r.NotComparedWhy)
	for _, fix := range r.TimeToFixSellers {
		add("Time to fix", export.Text(fix.SellerName), fixed, export.Int(fix.Fixed), export.Int(fix.MedianMinutes))
	}
	for _, day := range r.Trend {
		add("Trend", export.Date(day.Date), win, day.cells()...)
	}
	add("Formula", export.Text(r.Formula), win)
	return write(out, format, headings, rows)
}

// ExportSideBySide writes a row for each of the actor's hotels.
func (s *Service) ExportSideBySide(ctx context.Context, actor account.Actor, format export.Format, out io.Writer) error {
	hotels, err := s.AllSideBySide(ctx, actor)
	if err != nil {
		return err
	}
	rows := make([][]export.Cell, len(hotels))
	for i, h := range hotels {
		rows[i] = slices.Concat([]export.Cell{export.Text(h.Name)}, h.cells(), []export.Cell{export.Int(h.Open.Total()), export.Time(h.ReadAt)})
	}
	return write(out, format, slices.Concat([]string{"Hotel"}, scoreHeadings, []string{"Open findings", "Last read (UTC)"}), rows)
}

func write(out io.Writer, format export.Format, headings []string, rows [][]export.Cell) error {
	table, err := export.New(out, format, "Parity", headings...)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := table.Row(row...); err != nil {
			return err
		}
	}
	return table.Close()
}
