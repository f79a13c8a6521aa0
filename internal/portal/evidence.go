package portal

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/report"
)

type evidencePage struct {
	report.EvidenceSheet
	BackLabel string
	BackPath  string
}

// Evidence adds the printable sheets of a case, a finding and a pattern.
func (p *Portal) Evidence(reports *report.Service) {
	p.page("GET /cases/{case}/evidence", viewers, func(req *request) error {
		sheet, err := reports.CaseEvidence(req.ctx, req.Actor, req.pathID("case"))
		if err != nil {
			return err
		}
		req.Hotel = &sheet.Hotel
		return req.render("evidence", evidencePage{
			EvidenceSheet: sheet,
			BackLabel:     "Case",
			BackPath:      casePath(sheet.Case),
		})
	})

	p.page("GET /findings/{finding}/evidence", viewers, func(req *request) error {
		id := req.pathID("finding")
		sheet, err := reports.FindingEvidence(req.ctx, req.Actor, id)
		if err != nil {
			return err
		}
		req.Hotel = &sheet.Hotel
		return req.render("evidence", evidencePage{
			EvidenceSheet: sheet,
			BackLabel:     "Finding",
			BackPath:      findingPath(id),
		})
	})

	p.page("GET /patterns/{case}", viewers, func(req *request) error { return req.showPattern(reports) })
}

func (req *request) showPattern(reports *report.Service) error {
	actor, err := req.actorInRegion()
	if err != nil {
		return err
	}
	c, err := reports.Findings.Case(req.ctx, actor, req.pathID("case"))
	if err != nil {
		return err
	}

	// A pattern ends as its cases are fixed, and a link to it may outlive it.
	sheet, err := reports.PatternEvidence(req.ctx, actor, c.ID)
	if fault.Is(err, fault.NotFound) {
		return req.render("nopattern", c.ID)
	}
	if err != nil {
		return err
	}
	return req.render("pattern", sheet)
}

// shownExhibit is what the "exhibit" component takes. A pattern's sheet has hotels in several time zones.
type shownExhibit struct {
	report.Exhibit
	Sides []shownQuote
	zone  *time.Location
}

// Exhibit words one finding of a hotel's sheet.
func (v *view) Exhibit(h hotel.Hotel, exhibit report.Exhibit) shownExhibit {
	sides := quotesOf(exhibit.Seller, exhibit.Latest, h.Zone())
	sides[0].Whose = h.Name
	return shownExhibit{Exhibit: exhibit, Sides: sides, zone: h.Zone()}
}

// Time writes an instant in the time zone of the exhibit's hotel.
func (e shownExhibit) Time(at chrono.Instant) string { return prose.Time(at, e.zone) }
