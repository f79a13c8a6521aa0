package report

import (
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

// maxExportedCases bounds a file that is made in memory.
const maxExportedCases = 20_000

var caseHeadings = []string{
	"Hotel", "Seller", "Status", "Likely cause (a guess)", "Findings", "Confirmed", "Nights", "First night",
	"Last night",
	"Median gap %", "Median gap a night", "Estimated cost", "Currency",
	"Owner", "Follow up on", "Test booking", "Opened at (UTC)", "Last seen at (UTC)", "Case id",
}

func (c *CaseView) cells() []export.Cell {
	summary := &c.Summary

	var gapPct, gap, estimate export.Cell
	if summary.Findings > 0 {
		gapPct = export.Percent(summary.MedianPct)
		gap = export.Money(summary.Delta, summary.Currency)
	}
	if c.Estimate != nil {
		estimate = export.Money(c.Estimate.Amount, c.Estimate.Currency)
	}

	return []export.Cell{
		export.Text(c.HotelName),
		export.Text(c.Seller.Name()),
		export.Text(string(c.Status())),
		export.Text(summary.Guess.Cause.Name()),
		export.Int(summary.Findings),
		export.Int(summary.ByTrust.Confirmed),
		export.Int(len(summary.Nights)),
		dateCell(summary.FirstNight()),
		dateCell(summary.LastNight()),
		gapPct,
		gap,
		estimate,
		export.Text(string(summary.Currency)),
		export.Text(c.OwnerEmail),
		dateCell(c.FollowUp),
		export.Text(c.TestBooking),
		export.Time(c.OpenedAt),
		export.Time(summary.LastSeenAt),
		export.Text(c.ID.String()),
	}
}

// ExportCases writes a row for each of the actor's cases that a query lists.
func (s *Service) ExportCases(
	ctx context.Context, actor account.Actor, query finding.CaseQuery, format export.Format,
) (File, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return File{}, err
	}
	filter, err := query.Filter(actor.User)
	if err != nil {
		return File{}, err
	}

	count, err := s.Findings.CountCases(ctx, set.scope, set.hotels, filter)
	if err != nil {
		return File{}, err
	}
	if count > maxExportedCases {
		return File{}, fault.New(fault.Invalid, "%s cases fit, and a file holds at most %s: narrow the filters",
			prose.Number(count), prose.Number(maxExportedCases))
	}

	sheet := spreadsheet{
		title:    actor.RegionName + " cases " + s.Now().Date(time.UTC).String(),
		tab:      "Cases",
		headings: caseHeadings,
	}
	page := store.Page{Limit: store.MaxLimit}
	for {
		list, err := s.listCases(ctx, actor, set, query, page)
		if err != nil {
			return File{}, err
		}
		for i := range list.Items {
			sheet.rows = append(sheet.rows, list.Items[i].cells())
		}

		if list.Next == nil {
			return sheet.file(format)
		}
		page.Cursor = *list.Next
	}
}
