package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

type confirmPage struct {
	finding.Finding

	// The two pages' own addresses, where they are known.
	DirectLink string
	SellerLink string

	HasDeskCharges bool // the hotel has a charge that is added to every price
}

// confirm adds the page on which a user types in what she saw of a finding.
func (p *Portal) confirm(s FindingServices) {
	const path = "/findings/{finding}/confirm"
	const maxBytes = confirm.MaxScreenshots*confirm.MaxScreenshotBytes + maxFormBytes

	p.page("GET "+path, members, s.showConfirm)
	p.upload(path, members, maxBytes, s.saveConfirmation, s.showConfirm)
	p.form(path+"/remove", members, s.removeConfirmation, s.show)
	p.page("GET /screenshots/{screenshot}", viewers, s.sendScreenshot)
}

func (s FindingServices) showConfirm(req *request) error {
	f, err := s.find(req)
	if err != nil {
		return err
	}
	setup, err := req.portal.Hotels.Setup(req.ctx, req.Actor, f.Hotel)
	if err != nil {
		return err
	}

	isPaidAtDesk := func(rule parity.TaxRule) bool { return rule.Always }
	return req.render("confirm", confirmPage{
		Finding:        f,
		DirectLink:     confirm.PageLink(f.Latest.Direct),
		SellerLink:     confirm.PageLink(f.Latest.Seller),
		HasDeskCharges: slices.ContainsFunc(setup.Taxes.Rules, isPaidAtDesk),
	})
}

func postedConfirmation(req *request) (confirm.Entry, error) {
	currency := decodeField[money.Currency](req, "currency")
	sellerCurrency := cmp.Or(decodeField[money.Currency](req, "otaCurrency"), currency)

	prices := confirm.Prices{
		Room:           req.text("room"),
		Board:          decodeField[parity.Board](req, "board"),
		Cancellation:   decodeField[parity.Cancellation](req, "cancellation"),
		DirectPrice:    req.amount("directPriceMinor", currency),
		Currency:       currency,
		DirectLink:     req.text("directLink"),
		SellerPrice:    req.amount("otaPriceMinor", sellerCurrency),
		SellerCurrency: sellerCurrency,
		SellerLink:     req.text("otaLink"),
		Cheapest:       req.ticked("cheapest"),
	}
	if req.fieldError != nil {
		return confirm.Entry{}, req.fieldError
	}

	screenshots, err := req.files("screenshots")
	return confirm.Entry{
		Prices:      prices,
		Screenshots: screenshots,
		GapIsRight:  req.ticked("gapIsRight"),
		MayClose:    req.ticked("mayClose"),
	}, err
}

func (s FindingServices) saveConfirmation(req *request) error {
	if _, err := s.find(req); err != nil {
		return err
	}
	entry, err := postedConfirmation(req)
	if err != nil {
		return err
	}
	result, err := s.Confirmations.Confirm(req.ctx, req.Actor, req.pathID("finding"), entry)
	if err != nil {
		return err
	}

	f, err := s.find(req)
	if err != nil {
		return err
	}
	return req.redirectWithNotice(findingPath(f.ID), "%s", confirmationNotice(f, result))
}

func confirmationNotice(f finding.Finding, result monitor.Result) string {
	switch {
	case f.Status == parity.Fixed || f.Status == parity.NotReproduced:
		return "The seller is not cheaper, so the finding is closed."
	case f.Status == parity.Dismissed:
		return "The seller is cheaper, as you saw. The finding is closed all the same, because its case is dismissed."
	case f.Status != parity.Open:
		return "Your prices are stored. The finding is closed as " + f.Status.String() + "."
	case result.Updated == 0 || f.Latest.Trust != parity.Confirmed:
		return "Your prices are stored, but they changed nothing. The calendar shows how they compare."
	case result.Events > 0:
		return "Confirmed as a rate disparity. An alert is on its way."
	default:
		return "Confirmed as a rate disparity."
	}
}

// confirmationButton names what the button that removes a confirmation is about.
type confirmationButton struct{ Finding, Confirmation ident.ID }

// RemoveConfirmation hands those ids to the button's template.
func (v *view) RemoveConfirmation(finding, confirmation ident.ID) confirmationButton {
	return confirmationButton{Finding: finding, Confirmation: confirmation}
}

func (s FindingServices) removeConfirmation(req *request) error {
	f, err := s.find(req)
	if err != nil {
		return err
	}
	result, err := s.Confirmations.Remove(req.ctx, req.Actor, req.postedID("confirmation"))
	if err != nil {
		return err
	}

	notice := "The confirmation is removed."
	if result.Closed > 0 {
		notice += " That withdrew " + prose.Count(result.Closed, "finding") + "."
	}
	if result.Opened > 0 {
		notice += " The earlier prices opened " + prose.Count(result.Opened, "new finding") + " in the queue."
	}
	return req.redirectWithNotice(findingPath(f.ID), "%s", notice)
}

func (s FindingServices) sendScreenshot(req *request) error {
	shot, err := s.Confirmations.Screenshot(req.ctx, req.Actor, req.pathID("screenshot"))
	if err != nil {
		return err
	}

	req.w.Header().Set("Content-Type", shot.MediaType)
	_, _ = req.w.Write(shot.Image) // it fails only if the browser has gone
	return nil
}
