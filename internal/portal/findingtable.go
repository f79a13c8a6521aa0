package portal

import (
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// findingTable is what the "finding-table" component takes.
type findingTable struct {
	*view
	Items   []finding.Finding
	AllOpen bool // so they can be ticked and closed
	OneCase bool // so they have one seller, and trust takes its column
}

// FindingTable lists findings. Its form posts to the queue or the case, for closeTicked.
func (v *view) FindingTable(findings []finding.Finding, allOpen, oneCase bool) findingTable {
	return findingTable{view: v, Items: findings, AllOpen: allOpen, OneCase: oneCase}
}

func (s FindingServices) closeTicked(req *request) error {
	ids := req.postedIDs("ids")
	if len(ids) == 0 {
		return fault.New(fault.Invalid, "tick at least one finding first")
	}

	status := decodeField[parity.Status](req, "status")
	result, err := s.Monitor.Close(req.ctx, req.Actor, req.Hotel.ID, ids, status, req.text("reason"))
	if err != nil {
		return err
	}
	return req.redirectWithNotice(req.r.URL.RequestURI(), "%s closed as %s.", prose.Count(result.Closed, "finding"),
		status)
}
