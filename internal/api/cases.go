package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

// CaseDismissal is how long a case is dismissed for, and why.
type CaseDismissal struct {
	Until chrono.Date `json:"until" doc:"The last day, at the hotel. Until then, nights that join the case are dismissed too."`
	CloseNote
}

// NewCaseNote is what a user writes on a case.
type NewCaseNote struct {
	Text string `json:"text" maxLength:"2000"`
}

// Cases adds the routes of cases and evidence.
func (a *API) Cases(service *cases.Service, monitors *monitor.Service) {
	g := a.group("Cases", "One seller's findings with a like gap, their likely cause, and the work of getting them stopped.")
	handle(g, route{pattern: "GET /hotels/{id}/cases", id: "listCases", summary: "List a hotel's cases"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			cases.Query
			store.Page
		}) (store.List[cases.Case], error) {
			return service.List(ctx, actor, in.ID, in.Query, in.Page)
		})
	handle(g, route{pattern: "GET /cases/{id}", id: "getCase", summary: "Read a case"},
		func(ctx context.Context, actor account.Actor, in *ByID) (cases.Case, error) {
			return service.Get(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "PATCH /cases/{id}", id: "changeCase", summary: "Set a case's owner, follow-up date or test booking"},
		func(ctx context.Context, actor account.Actor, in *withBody[cases.CaseChange]) (cases.Case, error) {
			return service.Change(ctx, actor, in.ID, in.Body)
		})
	handle(g, route{pattern: "POST /cases/{id}/dismiss", id: "dismissCase", summary: "Dismiss a case until a date"},
		func(ctx context.Context, actor account.Actor, in *withBody[CaseDismissal]) (cases.Case, error) {
			if _, err := monitors.DismissCase(ctx, actor, in.ID, in.Body.Until, in.Body.Reason); err != nil {
				return cases.Case{}, err
			}
			return service.Get(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "POST /cases/{id}/resume", id: "resumeCase", summary: "End a case's dismissal"},
		func(ctx context.Context, actor account.Actor, in *ByID) (cases.Case, error) {
			if _, err := monitors.ResumeCase(ctx, actor, in.ID); err != nil {
				return cases.Case{}, err
			}
			return service.Get(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "GET /cases/{id}/notes", id: "listCaseNotes", summary: "List a case's notes"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			store.Page
		}) (store.List[cases.CaseNote], error) {
			return service.Notes(ctx, actor, in.ID, in.Page)
		})
	handle(g, route{pattern: "POST /cases/{id}/notes", id: "addCaseNote", summary: "Write a note on a case", status: http.StatusCreated},
		func(ctx context.Context, actor account.Actor, in *withBody[NewCaseNote]) (cases.CaseNote, error) {
			return service.AddNote(ctx, actor, in.ID, in.Body.Text)
		})
	handle(g, route{pattern: "GET /cases/{id}/evidence", id: "getCaseEvidence", summary: "Read a case's evidence, with a complaint to the seller"},
		func(ctx context.Context, actor account.Actor, in *ByID) (cases.EvidenceSheet, error) {
			return service.Evidence(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "GET /findings/{id}/evidence", id: "getFindingEvidence", summary: "Read a finding's evidence, with a complaint to the seller"},
		func(ctx context.Context, actor account.Actor, in *ByID) (cases.EvidenceSheet, error) {
			return service.FindingEvidence(ctx, actor, in.ID)
		})
}
