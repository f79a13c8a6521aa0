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
	show := func(req *request) error {
		f, err := s.find(req)
		if err != nil {
			return err
		}
		return req.render("confirm", struct {
			finding.Finding
			Room string
		}{f, f.Room()})
	}
	p.page("GET "+path, members, show)
	p.upload(path, members, confirm.MaxScreenshots*confirm.MaxScreenshotBytes+maxFormBytes, func(req *request) error {
		seen := confirm.Prices{
			Room: req.text("room"), Board: decodeField[parity.Board](req, "board"), Cancellation: decodeField[parity.Cancellation](req, "cancellation"),
			Currency: decodeField[money.Currency](req, "currency"), Cheapest: req.ticked("cheapest"),
		}
		seen.DirectPrice, seen.SellerPrice = req.amount("directPriceMinor", seen.Currency), req.amount("otaPriceMinor", seen.Currency)
		screenshots, err := req.files("screenshots")
		if err := cmp.Or(err, req.fieldError); err != nil {
			return err
		}
		result, err := s.Confirmations.Confirm(req.ctx, req.Actor, req.pathID("finding"), seen, screenshots)
		if err != nil {
			return err
		}
		f, err := s.find(req)
		if err != nil {
			return err
		}
		return req.redirectWithNotice("/findings/"+f.ID.String(), "%s", confirmed(f, result))
	}, show)
	p.page("GET /screenshots/{screenshot}", members, func(req *request) error {
		shot, err := s.Confirmations.Screenshot(req.ctx, req.Actor, req.pathID("screenshot"))
		if err != nil {
			return err
		}
		req.w.Header().Set("Content-Type", shot.MediaType)
		_, _ = req.w.Write(shot.Image) // the browser has gone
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
