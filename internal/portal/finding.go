package portal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

// FindingServices is what the pages of findings and cases draw on.
type FindingServices struct {
	Findings      *finding.Service
	Cases         *cases.Service
	Monitor       *monitor.Service
	Webhooks      *alert.Service
	Confirmations *confirm.Service
}

type findingPage struct {
	finding.Finding
	ItsCase    cases.Case
	Chart      chart
	Timeline   []happening
	Deliveries []alert.Delivery
}

// IsOpen reports that the finding can still be acted on.
func (p findingPage) IsOpen() bool { return p.Status == parity.Open }

// happening is one line of a finding's timeline.
type happening struct {
	At           chrono.Instant
	What, Note   string
	Screenshots  []ident.ID
	Confirmation ident.ID // if the line is one
}

// find reads the finding that the path names, and makes the page one about its hotel.
func (s FindingServices) find(req *request) (finding.Finding, error) {
	f, err := s.Findings.Get(req.ctx, req.Actor, req.pathID("finding"))
	if err != nil {
		return f, err
	}
	return f, req.loadHotel(f.Hotel)
}

// Finding adds the pages of one finding.
func (p *Portal) Finding(s FindingServices) {
	p.page("GET /findings/{finding}", members, s.show)
	p.form("/findings/{finding}/close", members, func(req *request) error {
		f, err := s.Monitor.CloseOne(req.ctx, req.Actor, req.pathID("finding"), decodeField[parity.Status](req, "status"), req.text("reason"))
		if err != nil {
			return err
		}
		return req.redirectWithNotice("/findings/"+f.ID.String(), "The finding is closed as %s.", f.Status)
	}, s.show)
	p.confirm(s)
}

func (s FindingServices) show(req *request) (err error) {
	var page findingPage
	if page.Finding, err = s.find(req); err != nil {
		return err
	}
	if page.ItsCase, err = s.Cases.Get(req.ctx, req.Actor, page.Case); err != nil {
		return err
	}
	if page.Chart, err = chartOf(req, page.Finding, s.Monitor); err != nil {
		return err
	}
	deliveries, err := s.Webhooks.List(req.ctx, req.Actor, page.Hotel, alert.Filter{Finding: page.ID.String()}, store.Page{})
	if err != nil {
		return err
	}
	confirmations, err := s.Confirmations.List(req.ctx, req.Actor, page.ID)
	if err != nil {
		return err
	}
	page.Deliveries, page.Timeline = deliveries.Items, timelineOf(page.Finding, confirmations)
	return req.render("finding", page)
}

var closings = map[parity.Status]string{
	parity.Fixed:         "A later check found the undercut gone.",
	parity.NotReproduced: "The seller’s own page did not show Google’s price.",
	parity.Lapsed:        "Google stopped listing this seller.",
	parity.Expired:       "The night has passed.",
}

// timelineOf is newest first.
func timelineOf(f finding.Finding, confirmations []confirm.Confirmation) []happening {
	gap := func(u parity.Undercut) string {
		return prose.Percent(u.DeltaPct()) + " cheaper · " + label(u.Seller.Source)
	}
	var all []happening
	if f.ClosedBy != "" {
		all = append(all, happening{At: f.ClosedAt, What: label(f.Status) + " by " + f.ClosedBy, Note: f.Reason})
	} else if f.Status != parity.Open {
		all = append(all, happening{At: f.ClosedAt, What: label(f.Status), Note: closings[f.Status]})
	}
	if f.Latest != f.Opening {
		all = append(all, happening{At: f.Latest.At, What: "Last seen", Note: gap(f.Latest)})
	}
	for _, c := range confirmations {
		all = append(all, happening{
			At:           c.At,
			What:         "Checked by " + c.Author,
			Note:         fmt.Sprintf("%s: %s direct, %s at %s", c.Room, c.Direct(), c.Seller(), channelName(f.Seller)),
			Screenshots:  c.Screenshots,
			Confirmation: c.ID,
		})
	}
	all = append(all, happening{At: f.Opening.At, What: "First seen", Note: gap(f.Opening)})
	slices.SortStableFunc(all, func(a, b happening) int { return cmp.Compare(b.At, a.At) })
	return all
}
