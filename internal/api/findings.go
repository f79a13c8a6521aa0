package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// CloseNote is why a user closes a finding.
type CloseNote struct {
	Reason string `json:"reason,omitzero" maxLength:"2000"`
}

// BulkClose is several findings to close alike.
type BulkClose struct {
	IDs    []ident.ID    `json:"ids" maxItems:"1000"`
	Status parity.Status `json:"status" enum:"dismissed,fixed"`
	CloseNote
}

// Findings adds the routes of findings.
func (a *API) Findings(reports *report.Service) {
	g := a.group("Findings", "Where a seller undercuts the hotel.")
	addFindingListRoutes(g, reports)
	addFindingClosingRoutes(g, reports.Monitor)
}

func addFindingListRoutes(g group, reports *report.Service) {
	findings := reports.Findings

	type hotelInput struct {
		ByID
		finding.Query
		store.Page
	}
	handle(g, route{
		pattern: "GET /hotels/{id}/findings",
		id:      "listFindings",
		summary: "List a hotel's findings",
	}, func(ctx context.Context, actor account.Actor, in *hotelInput) (store.List[Finding], error) {
		filter, err := in.Filter()
		if err != nil {
			return store.List[Finding]{}, err
		}
		list, err := findings.List(ctx, actor, in.ID, filter, in.Page)
		return store.MapList(list, showFinding), err
	})

	type groupInput struct {
		InRegion
		finding.Query
		store.Page
	}
	handle(g, route{
		pattern: "GET /findings",
		id:      "listAllFindings",
		summary: "List the findings of all hotels",
	}, func(ctx context.Context, actor account.Actor, in *groupInput) (store.List[Finding], error) {
		filter, err := in.Filter()
		if err != nil {
			return store.List[Finding]{}, err
		}
		actor, err = g.narrowed(ctx, actor, in.InRegion)
		if err != nil {
			return store.List[Finding]{}, err
		}
		list, err := reports.AllFindings(ctx, actor, filter, in.Page)
		return store.MapList(list, showFinding), err
	})

	handle(g, route{
		pattern: "GET /findings/changes",
		id:      "listChangedFindings",
		summary: "List findings changed since a cursor",
	}, func(ctx context.Context, actor account.Actor, in *ChangesSince) (Changes[Finding], error) {
		changes, err := findings.ChangedFindings(ctx, actor, store.Page(*in))
		return showChanges(changes, showFinding), err
	})

	handle(g, route{
		pattern: "GET /findings/{id}",
		id:      "getFinding",
		summary: "Read a finding",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (Finding, error) {
		return oneFinding(findings.Get(ctx, actor, in.ID))
	})
}

func oneFinding(f finding.Finding, err error) (Finding, error) {
	if err != nil {
		return Finding{}, err
	}
	return showFinding(&f), nil
}

func addFindingClosingRoutes(g group, monitors *monitor.Service) {
	closeAs := func(status parity.Status, r route) {
		handle(g, r, func(ctx context.Context, actor account.Actor, in *withBody[*CloseNote]) (Finding, error) {
			var note CloseNote
			if in.Body != nil {
				note = *in.Body
			}
			return oneFinding(monitors.CloseOne(ctx, actor, in.ID, status, note.Reason))
		})
	}

	closeAs(parity.Dismissed, route{
		pattern: "POST /findings/{id}/dismiss",
		id:      "dismissFinding",
		summary: "Dismiss a finding for as long as its undercut lasts",
	})
	closeAs(parity.Fixed, route{
		pattern: "POST /findings/{id}/fix",
		id:      "markFindingFixed",
		summary: "Mark a finding fixed",
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/findings/close",
		id:      "closeFindings",
		summary: "Dismiss several findings, or mark them fixed",
	}, func(ctx context.Context, actor account.Actor, in *withBody[BulkClose]) (monitor.Result, error) {
		return monitors.Close(ctx, actor, in.ID, in.Body.IDs, in.Body.Status, in.Body.Reason)
	})
}
