package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

var scoreHeadings = []string{"Win", "Meet", "Loss", "Not compared", "Parity %"}

func (s Score) cells() []export.Cell {
	return []export.Cell{export.Int(s.Win), export.Int(s.Meet), export.Int(s.Loss), export.Int(s.NotCompared),
		s.pctCell()}
}

func (s Score) pctCell() export.Cell {
	if pct := s.ParityPct(); pct != nil {
		return export.Percent(*pct)
	}
	return export.Cell{}
}

// inTitle names a period in a file's name.
func (p Period) inTitle(today chrono.Date) string {
	from := p.From
	if from == 0 {
		from = today
	}
	if p.To == 0 {
		return "from " + from.String()
	}
	return from.String() + " to " + p.To.String()
}

// reportSheet is a report as one table, whose first column names each row's section.
type reportSheet struct{ spreadsheet }

// The columns at which a row's figures start.
const (
	winColumn         = 2
	lossColumn        = 4
	notComparedColumn = 5
	fixedColumn       = 7
	estimateColumn    = 9
)

func newReportSheet(title string) *reportSheet {
	headings := slices.Concat(
		[]string{"Section", "Item"},
		scoreHeadings,
		[]string{"Findings fixed", "Median minutes to fix", "Estimated cost", "Currency"},
	)
	return &reportSheet{spreadsheet{title: title, tab: "Parity", headings: headings}}
}

func (s *reportSheet) add(section string, item export.Cell, column int, figures ...export.Cell) {
	row := make([]export.Cell, len(s.headings))
	row[0], row[1] = export.Text(section), item
	copy(row[column:], figures)
	s.rows = append(s.rows, row)
}

func (s *reportSheet) addLosses(section string, bars []StayCount) {
	for _, bar := range bars {
		s.add(section, export.Text(bar.Label), lossColumn, export.Int(bar.Stays))
	}
	for _, bar := range bars {
		if bar.StaysBefore > 0 {
			s.add(section+", period before", export.Text(bar.Label), lossColumn, export.Int(bar.StaysBefore))
		}
	}
}

func (s *reportSheet) addReport(r *Report, today chrono.Date) {
	if r.Period == (Period{}) {
		s.add("All coming stays", export.Date(today), winColumn, r.Score.cells()...)
	} else {
		s.add("Period", export.Text(r.Period.String()), winColumn, r.Score.cells()...)
	}
	if r.Before != nil {
		s.add("Period before", export.Text(r.Before.Period.String()), winColumn, r.Before.Score.cells()...)
	}

	for _, row := range r.Hotels {
		figures := slices.Concat(row.Score.cells(), []export.Cell{{}, {}}, estimateCells(row.Estimate))
		s.add("Hotel", export.Text(row.Name), winColumn, figures...)
	}
	if r.Before != nil {
		for _, row := range r.Hotels {
			s.add("Hotel, period before", export.Text(row.Name), winColumn, row.Before.cells()...)
		}
	}

	s.addLosses("Losses by seller", r.LossesBySeller)
	s.addLosses("Losses by likely cause (a guess)", r.LossesByCause)

	for _, fix := range r.TimeToFixBySeller {
		name := export.Text(fix.Seller.Name())
		s.add("Time to fix", name, fixedColumn, export.Int(fix.Fixed), export.Int(fix.MedianMinutes))
	}
	for _, row := range r.EstimateBySeller {
		s.add("Estimated cost", export.Text(row.Seller.Name()), estimateColumn, estimateCells(row.Estimate)...)
	}

	s.add("Formula", export.Text(ParityFormula), winColumn)
	if len(r.EstimateBySeller) > 0 {
		s.add("Formula", export.Text(EstimateFormula), winColumn)
	}
}

// Export writes a hotel's report as a spreadsheet.
func (r *HotelReport) Export(format export.Format) (File, error) {
	sheet := newReportSheet(r.Hotel.Name + " parity " + r.Period.inTitle(r.Today))
	sheet.addReport(&r.Report, r.Today)

	if r.Plan.Planned > 0 {
		compared := fmt.Sprintf("%d of %d planned stays compared", r.Plan.Compared, r.Plan.Planned)
		sheet.add("Plan", export.Text(compared), winColumn)
	}
	for _, band := range r.ByLeadTime {
		sheet.add("Lead time", export.Text(band.Label), winColumn, band.Score.cells()...)
	}
	for _, bar := range r.NotComparedWhy {
		sheet.add("Not compared", export.Text(bar.Label), notComparedColumn, export.Int(bar.Stays))
	}
	for _, day := range r.Trend {
		sheet.add("Trend", export.Date(day.Date), winColumn, day.Score.cells()...)
	}
	return sheet.file(format)
}

// ExportGroup writes the report on all the actor's hotels as a spreadsheet.
func (s *Service) ExportGroup(
	ctx context.Context, actor account.Actor, period Period, format export.Format,
) (File, error) {
	report, err := s.Group(ctx, actor, period)
	if err != nil {
		return File{}, err
	}

	today := s.Now().Date(time.UTC)
	sheet := newReportSheet(cmp.Or(actor.RegionName, "group") + " report " + period.inTitle(today))
	sheet.addReport(&report, today)
	return sheet.file(format)
}

// ExportSideBySide writes a row for each of the actor's hotels, by name.
func (s *Service) ExportSideBySide(
	ctx context.Context, actor account.Actor, period Period, format export.Format,
) (File, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return File{}, err
	}
	scores, err := s.scoresIn(ctx, set, period)
	if err != nil {
		return File{}, err
	}

	sheet := spreadsheet{
		title:    cmp.Or(actor.RegionName, "hotels") + " parity " + period.inTitle(s.Now().Date(time.UTC)),
		tab:      "Parity",
		headings: slices.Concat([]string{"Hotel"}, scoreHeadings, []string{"Open findings", "Last read (UTC)"}),
	}
	for _, h := range slices.SortedFunc(slices.Values(set.hotels), compareNames) {
		sheet.rows = append(sheet.rows, slices.Concat(
			[]export.Cell{export.Text(h.Name)},
			Score{scores[h.ID]}.cells(),
			[]export.Cell{export.Int(h.Open.Total()), export.Time(h.ReadAt)},
		))
	}
	return sheet.file(format)
}
