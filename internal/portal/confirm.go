package portal

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

func (p *Portal) confirm(s FindingServices) {
	const path = "/findings/{finding}/confirm"
	show := func(v *visit) error {
		f, err := s.find(v)
		if err != nil {
			return err
		}
		return v.render("confirm", struct {
			finding.Finding
			Room string
		}{f, confirm.RoomOf(f.Finding)})
	}
	p.page("GET "+path, members, show)
	p.upload(path, members, confirm.MaxScreenshots*confirm.MaxScreenshotBytes+maxFormBytes, func(v *visit) error {
		seen := confirm.Seen{
			Room: v.text("room"), Board: decoded[parity.Board](v, "board"), Cancellation: decoded[parity.Cancellation](v, "cancellation"),
			Currency: decoded[money.Currency](v, "currency"), Cheapest: v.ticked("cheapest"),
		}
		seen.DirectPrice, seen.SellerPrice = v.amount("directPriceMinor", seen.Currency), v.amount("otaPriceMinor", seen.Currency)
		screenshots, err := v.files("screenshots")
		if err := cmp.Or(err, v.mistake); err != nil {
			return err
		}
		result, err := s.Confirmations.Confirm(v.ctx, v.Actor, v.id("finding"), seen, screenshots)
		if err != nil {
			return err
		}
		f, err := s.find(v)
		if err != nil {
			return err
		}
		return v.done("/findings/"+f.ID.String(), "%s", confirmed(f, result))
	}, show)
	p.page("GET /screenshots/{screenshot}", members, func(v *visit) error {
		shot, err := s.Confirmations.Screenshot(v.ctx, v.Actor, v.id("screenshot"))
		if err != nil {
			return err
		}
		v.w.Header().Set("Content-Type", shot.MediaType)
		_, _ = v.w.Write(shot.Image) // the browser has gone
		return nil
	})
}

func confirmed(f finding.Finding, result monitor.Result) string {
	switch {
	case f.Status != parity.Open:
		return "The seller is not cheaper, so the finding is closed."
	case result.Events > 0:
		return "Confirmed as a rate disparity. The webhook is on its way."
	case result.Updated > 0 && f.Latest.Trust == parity.Confirmed:
		return "Confirmed as a rate disparity."
	}
	return "Your prices are stored, but they could not be compared. The calendar says why."
}
