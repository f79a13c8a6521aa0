package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// CaseChange is what a user changes of a case. A field that is left out stays as it is.
type CaseChange struct {
	Owner       *string `json:"owner,omitzero" doc:"The e-mail address or id of a user; empty for none."`
	FollowUp    *string `json:"followUp,omitzero" example:"2027-03-12" doc:"A date; empty for none."`
	TestBooking *string `json:"testBooking,omitzero" maxLength:"200" doc:"A test booking's reference; empty for none."`
}

// CaseDismissal is how long a case is dismissed for, and why.
type CaseDismissal struct {
	Until chrono.Date `json:"until" doc:"The last day, at the hotel. Until then, nights that join are dismissed too."`
	CloseNote
}

// CaseIDs names several cases. If any of them is unknown, none is changed.
type CaseIDs struct {
	IDs []ident.ID `json:"ids" maxItems:"1000"`
}

// BulkCaseChange is one change to several cases.
type BulkCaseChange struct {
	CaseIDs
	CaseChange
}

// BulkCaseDismissal is one dismissal of several cases.
type BulkCaseDismissal struct {
	CaseIDs
	CaseDismissal
}

// NewCaseNote is what a user writes on a case.
type NewCaseNote struct {
	Text string `json:"text" maxLength:"2000"`
}

// CaseNote is something that a user wrote on a case.
type CaseNote struct {
	ID        ident.ID       `json:"id"`
	Author    string         `json:"author"`
	WrittenAt chrono.Instant `json:"writtenAt"`
	Text      string         `json:"text"`
}

// InRegion narrows a call that covers several hotels.
type InRegion struct {
	Region string `query:"regionId" doc:"Only this region's hotels."`
}

// narrowed is the actor with only the hotels that a call asks for.
func (a *API) narrowed(ctx context.Context, actor account.Actor, in InRegion) (account.Actor, error) {
	if in.Region == "" {
		return actor, nil
	}
	return a.accounts.InRegion(ctx, actor, ident.Parse(in.Region))
}

// Cases adds the routes of cases, their notes and their evidence.
func (a *API) Cases(reports *report.Service) {
	g := a.group("Cases", "One seller's findings with a like gap, their likely cause, and the work of stopping them.")
	addCaseListRoutes(g, reports)
	addCaseWorkRoutes(g, reports)
	addCaseNoteRoutes(g, reports.Findings)
	addEvidenceRoutes(g, reports)
	addCostRoutes(g, reports.Findings)
}

func addCaseListRoutes(g group, reports *report.Service) {
	type hotelInput struct {
		ByID
		finding.CaseQuery
		store.Page
	}
	handle(g, route{
		pattern: "GET /hotels/{id}/cases",
		id:      "listCases",
		summary: "List a hotel's cases",
	}, func(ctx context.Context, actor account.Actor, in *hotelInput) (store.List[Case], error) {
		list, err := reports.HotelCases(ctx, actor, in.ID, in.CaseQuery, in.Page)
		return store.MapList(list, showCase), err
	})

	type groupInput struct {
		InRegion
		finding.CaseQuery
		store.Page
	}
	handle(g, route{
		pattern: "GET /cases",
		id:      "listAllCases",
		summary: "List the cases of all hotels",
	}, func(ctx context.Context, actor account.Actor, in *groupInput) (store.List[Case], error) {
		actor, err := g.narrowed(ctx, actor, in.InRegion)
		if err != nil {
			return store.List[Case]{}, err
		}
		list, err := reports.Cases(ctx, actor, in.CaseQuery, in.Page)
		return store.MapList(list, showCase), err
	})

	type exportInput struct {
		InRegion
		finding.CaseQuery
		ReportFormat
	}
	handleReportFile(g, route{
		pattern: "GET /cases/export",
		id:      "exportCases",
		summary: "Download the cases of all hotels",
	}, func(ctx context.Context, actor account.Actor, in *exportInput) (report.File, error) {
		actor, err := g.narrowed(ctx, actor, in.InRegion)
		if err != nil {
			return report.File{}, err
		}
		return reports.ExportCases(ctx, actor, in.CaseQuery, in.Format)
	})

	handle(g, route{
		pattern: "GET /cases/changes",
		id:      "listChangedCases",
		summary: "List the cases changed since a cursor",
	}, func(ctx context.Context, actor account.Actor, in *ChangesSince) (Changes[Case], error) {
		changes, err := reports.ChangedCases(ctx, actor, store.Page(*in))
		return showChanges(changes, showCase), err
	})

	handle(g, route{
		pattern: "GET /cases/{id}",
		id:      "getCase",
		summary: "Read a case",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (Case, error) {
		return readCase(ctx, reports, actor, in.ID)
	})
}

func readCase(ctx context.Context, reports *report.Service, actor account.Actor, id ident.ID) (Case, error) {
	c, err := reports.Case(ctx, actor, id)
	if err != nil {
		return Case{}, err
	}
	return showCase(&c), nil
}

func addCaseWorkRoutes(g group, reports *report.Service) {
	findings, monitors := reports.Findings, reports.Monitor

	handle(g, route{
		pattern: "PATCH /cases/{id}",
		id:      "changeCase",
		summary: "Set a case's owner, follow-up or test booking",
	}, func(ctx context.Context, actor account.Actor, in *withBody[CaseChange]) (Case, error) {
		if err := findings.ChangeCases(ctx, actor, []ident.ID{in.ID}, finding.CaseChange(in.Body)); err != nil {
			return Case{}, err
		}
		return readCase(ctx, reports, actor, in.ID)
	})

	handle(g, route{
		pattern: "POST /cases/{id}/dismiss",
		id:      "dismissCase",
		summary: "Dismiss a case until a date",
	}, func(ctx context.Context, actor account.Actor, in *withBody[CaseDismissal]) (Case, error) {
		if _, err := monitors.DismissCase(ctx, actor, in.ID, in.Body.Until, in.Body.Reason); err != nil {
			return Case{}, err
		}
		return readCase(ctx, reports, actor, in.ID)
	})

	handle(g, route{
		pattern: "POST /cases/{id}/resume",
		id:      "resumeCase",
		summary: "End a case's dismissal",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (Case, error) {
		if _, err := monitors.ResumeCase(ctx, actor, in.ID); err != nil {
			return Case{}, err
		}
		return readCase(ctx, reports, actor, in.ID)
	})

	handleEmpty(g, route{
		pattern: "POST /cases/change",
		id:      "changeCases",
		summary: "Change several cases alike",
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body BulkCaseChange }) error {
		return findings.ChangeCases(ctx, actor, in.Body.IDs, finding.CaseChange(in.Body.CaseChange))
	})

	handleEmpty(g, route{
		pattern: "POST /cases/dismiss",
		id:      "dismissCases",
		summary: "Dismiss several cases until a date",
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body BulkCaseDismissal }) error {
		return monitors.DismissCases(ctx, actor, in.Body.IDs, in.Body.Until, in.Body.Reason)
	})

	handleEmpty(g, route{
		pattern: "POST /cases/resume",
		id:      "resumeCases",
		summary: "End several cases' dismissals",
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body CaseIDs }) error {
		return monitors.ResumeCases(ctx, actor, in.Body.IDs)
	})
}

func addCaseNoteRoutes(g group, findings *finding.Service) {
	type listInput struct {
		ByID
		store.Page
	}
	handle(g, route{
		pattern: "GET /cases/{id}/notes",
		id:      "listCaseNotes",
		summary: "List a case's notes",
	}, func(ctx context.Context, actor account.Actor, in *listInput) (store.List[CaseNote], error) {
		notes, err := findings.Notes(ctx, actor, in.ID, in.Page)
		return store.MapList(notes, func(note *finding.Note) CaseNote { return CaseNote(*note) }), err
	})

	handle(g, route{
		pattern: "POST /cases/{id}/notes",
		id:      "addCaseNote",
		summary: "Write a note on a case",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *withBody[NewCaseNote]) (CaseNote, error) {
		note, err := findings.AddNote(ctx, actor, in.ID, in.Body.Text)
		return CaseNote(note), err
	})
}
