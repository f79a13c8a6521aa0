package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Finding is one seller undercutting the hotel on one stay.
type Finding struct {
	ID    ident.ID `json:"id" doc:"A webhook's disparityId."`
	Hotel ident.ID `json:"hotelId"`
	Case  ident.ID `json:"caseId,omitzero"`
	finding.Summary
	Trust      parity.Trust     `json:"trust"`
	Status     parity.Status    `json:"status"`
	Evidence   finding.Evidence `json:"evidence"`
	DetectedAt chrono.Instant   `json:"detectedAt"`
	ClosedAt   chrono.Instant   `json:"closedAt,omitzero"`
	ClosedBy   string           `json:"closedBy,omitzero" doc:"The user who closed it, if one did."`
	Reason     string           `json:"reason,omitzero" doc:"The reason that the user gave."`
}

func showFinding(f *finding.Finding) Finding {
	return Finding{f.ID, f.Hotel, f.Case, f.Summary(), f.Latest.Trust, f.Status, f.Evidence(), f.DetectedAt, f.ClosedAt, f.ClosedBy, f.Reason}
}

func oneFinding(f finding.Finding, err error) (Finding, error) {
	if err != nil {
		return Finding{}, err
	}
	return showFinding(&f), nil
}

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
func (a *API) Findings(findings *finding.Service, monitors *monitor.Service) {
	g := a.group("Findings", "Where a seller undercuts the hotel.")
	handle(g, route{pattern: "GET /hotels/{id}/findings", id: "listFindings", summary: "List a hotel's findings"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			finding.Query
			store.Page
		}) (store.List[Finding], error) {
			filter, err := in.Filter()
			if err != nil {
				return store.List[Finding]{}, err
			}
			list, err := findings.List(ctx, actor, in.ID, filter, in.Page)
			return store.MapList(list, showFinding), err
		})
	handle(g, route{pattern: "GET /findings/{id}", id: "getFinding", summary: "Read a finding"},
		func(ctx context.Context, actor account.Actor, in *ByID) (Finding, error) {
			return oneFinding(findings.Get(ctx, actor, in.ID))
		})
	closeAs := func(status parity.Status) func(context.Context, account.Actor, *withBody[*CloseNote]) (Finding, error) {
		return func(ctx context.Context, actor account.Actor, in *withBody[*CloseNote]) (Finding, error) {
			var note CloseNote
			if in.Body != nil {
				note = *in.Body
			}
			return oneFinding(monitors.CloseOne(ctx, actor, in.ID, status, note.Reason))
		}
	}
	handle(g, route{pattern: "POST /findings/{id}/dismiss", id: "dismissFinding", summary: "Dismiss a finding for as long as its undercut lasts"}, closeAs(parity.Dismissed))
	handle(g, route{pattern: "POST /findings/{id}/fix", id: "markFindingFixed", summary: "Mark a finding fixed"}, closeAs(parity.Fixed))
	handle(g, route{pattern: "POST /hotels/{id}/findings/close", id: "closeFindings", summary: "Dismiss several findings, or mark them fixed"},
		func(ctx context.Context, actor account.Actor, in *withBody[BulkClose]) (monitor.Result, error) {
			return monitors.Close(ctx, actor, in.ID, in.Body.IDs, in.Body.Status, in.Body.Reason)
		})
}
