package portal

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/report/cases"
)

type evidencePage struct {
	cases.EvidenceSheet
	Of, Back string // a case or a finding, and its page
}

// Evidence adds the printable sheets of a case and of a finding.
func (p *Portal) Evidence(service *cases.Service) {
	add := func(of string, read func(context.Context, account.Actor, ident.ID) (cases.EvidenceSheet, error)) {
		p.page("GET /"+of+"s/{"+of+"}/evidence", members, func(req *request) error {
			sheet, err := read(req.ctx, req.Actor, req.pathID(of))
			if err != nil {
				return err
			}
			if err := req.loadHotel(sheet.Hotel); err != nil {
				return err
			}
			return req.render("evidence", evidencePage{sheet, of, "/" + of + "s/" + req.pathID(of).String()})
		})
	}
	add("case", service.Evidence)
	add("finding", service.FindingEvidence)
}
