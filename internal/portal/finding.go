package portal

import (
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// FindingServices is what the pages of findings and cases draw on.
type FindingServices struct {
	Findings      *finding.Service
	Reports       *report.Service
	Monitor       *monitor.Service
	Alerts        *alert.Service
	Confirmations *confirm.Service
}

type findingPage struct {
	finding.Finding
	ItsCase    finding.Case
	Chart      chart
	Timeline   []happening
	Deliveries []alert.Delivery
}

// IsOpen reports that the finding can still be acted on.
func (p findingPage) IsOpen() bool { return p.Status == parity.Open }

// MemberPrice is nil unless the hotel's own members are known to pay less than its public price.
func (p findingPage) MemberPrice() *parity.MemberOffer {
	if offer, known := p.Latest.MemberPrice(); known {
		return &offer
	}
	return nil
}

// Finding adds the pages of one finding.
func (p *Portal) Finding(s FindingServices) {
	p.page("GET /findings/{finding}", viewers, s.show)
	p.form("/findings/{finding}/close", members, s.closeFinding, s.show)
	p.confirm(s)
}

func findingPath(id ident.ID) string { return "/findings/" + id.String() }

// find reads the finding that the path names, and makes the page one about its hotel.
func (s FindingServices) find(req *request) (finding.Finding, error) {
	f, err := s.Findings.Get(req.ctx, req.Actor, req.pathID("finding"))
	if err != nil {
		return finding.Finding{}, err
	}
	return f, req.loadHotel(f.Hotel)
}

func (s FindingServices) closeFinding(req *request) error {
	status := decodeField[parity.Status](req, "status")
	f, err := s.Monitor.CloseOne(req.ctx, req.Actor, req.pathID("finding"), status, req.text("reason"))
	if err != nil {
		return err
	}
	return req.redirectWithNotice(findingPath(f.ID), "The finding is closed as %s.", f.Status)
}

func (s FindingServices) show(req *request) error {
	f, err := s.find(req)
	if err != nil {
		return err
	}
	page := findingPage{Finding: f}

	if page.ItsCase, err = s.Findings.Case(req.ctx, req.Actor, f.Case); err != nil {
		return err
	}
	if page.Timeline, err = s.timelineOf(req, f); err != nil {
		return err
	}

	history, err := s.Reports.PriceHistory(req.ctx, req.Actor, f)
	if err != nil {
		return err
	}
	page.Chart = chartOf(history, f.Seller)

	deliveries, err := s.Alerts.List(req.ctx, req.Actor, f.Hotel, alert.Filter{Finding: f.ID.String()}, store.Page{})
	if err != nil {
		return err
	}
	page.Deliveries = deliveries.Items

	return req.render("finding", page)
}
