package digest

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/report"
)

// maxRowsInTable is how many sellers or causes the monthly report names.
const maxRowsInTable = 8

// reportLetter is a month's report in words.
type reportLetter struct {
	frame
	Tiles   []tile
	Facts   []string
	Tables  []letterTable
	Remarks []string
}

type letterTable struct {
	Heading string
	Rows    []letterRow
	More    string
}

type letterRow struct{ Label, Value, Note string }

func (d *draft) reportLetter(links mail.Links) reportLetter {
	month, before := d.report, d.report.Before
	first, score := month.Hotels[0].Hotel, month.Score

	letter := reportLetter{frame: d.frameFor(links, first, len(month.Hotels))}
	letter.Dateline = "Parity report, " + month.Period.String()
	letter.Open = links.Report(month.Period.From, month.Period.To)
	if len(month.Hotels) == 1 {
		letter.Open = links.HotelReport(first.ID, month.Period.From, month.Period.To)
	}

	letter.Summary = "nothing could be compared"
	if score.Compared() > 0 {
		letter.Summary = "parity " + parityInWords(score)
	}
	if before.Score.Compared() > 0 {
		letter.Summary += ", after " + parityInWords(before.Score) + " in " + before.Period.String()
	}
	letter.Subject = fmt.Sprintf("%s in %s: %s", letter.Title, month.Period, letter.Summary)

	letter.Tiles = []tile{
		{tone: green, Heading: "Win", Count: score.Win},
		{tone: slate, Heading: "Meet", Count: score.Meet},
		{tone: red, Heading: "Loss", Count: score.Loss},
		{tone: amber, Heading: "Not compared", Count: score.NotCompared},
	}
	letter.Facts = factsOf(month)
	letter.Tables = tablesOf(month)

	letter.Remarks = []string{report.ParityFormula}
	if month.Estimate.String() != "" {
		letter.Remarks = append(letter.Remarks, report.EstimateFormula)
	}
	return letter
}

func parityInWords(score report.Score) string {
	if pct := score.ParityPct(); pct != nil {
		return prose.Percent(*pct)
	}
	return "not compared"
}

func factsOf(month *report.Report) []string {
	fixes, fixesBefore := month.TimeToFix, month.Before.TimeToFix
	cost, costBefore := month.Estimate.String(), month.Before.Estimate.String()

	var facts phrases
	facts.addIf(fixes.Fixed > 0,
		"%s fixed, in a median of %s.", prose.Count(fixes.Fixed, "undercut"), fixes.MedianText())
	facts.addIf(fixes.Fixed > 0 && fixesBefore.Fixed > 0, "The month before, it took %s.", fixesBefore.MedianText())
	facts.addIf(cost != "", "By your own figures, undercuts cost about %s.", cost)
	facts.addIf(cost != "" && costBefore != "", "The month before, they cost about %s.", costBefore)
	return facts
}

func tablesOf(month *report.Report) []letterTable {
	var tables []letterTable
	if len(month.Hotels) > 1 {
		tables = append(tables, hotelsTable(month.Hotels))
	}
	if len(month.LossesBySeller) > 0 {
		tables = append(tables, lossesTable("Losses by seller", month.LossesBySeller, month.Before.Score))
	}
	if len(month.LossesByCause) > 0 {
		tables = append(tables, lossesTable("Losses by likely cause", month.LossesByCause, month.Before.Score))
	}
	return tables
}

func hotelsTable(hotels []report.HotelScore) letterTable {
	table := letterTable{Heading: "Parity by hotel"}
	for _, h := range hotels[:min(len(hotels), maxHotelsListed)] {
		row := letterRow{Label: h.Name, Value: parityInWords(h.Score)}
		if h.Before.Compared() > 0 {
			row.Note = "was " + parityInWords(h.Before)
		}
		table.Rows = append(table.Rows, row)
	}

	if rest := len(hotels) - len(table.Rows); rest > 0 {
		table.More = "And " + prose.Count(rest, "more hotel") + " in the portal."
	}
	return table
}

func lossesTable(heading string, losses []report.StayCount, before report.Score) letterTable {
	table := letterTable{Heading: heading}
	for _, loss := range losses[:min(len(losses), maxRowsInTable)] {
		row := letterRow{Label: loss.Label, Value: prose.Count(loss.Stays, "stay")}
		if before.Compared() > 0 {
			row.Note = "was " + prose.Number(loss.StaysBefore)
		}
		table.Rows = append(table.Rows, row)
	}

	if rest := len(losses) - len(table.Rows); rest > 0 {
		table.More = fmt.Sprintf("And %d more in the portal.", rest)
	}
	return table
}
