package api

import (
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// Prices adds the routes that show a hotel's current offers.
func (a *API) Prices(reports *report.Service, matches *matching.Service) {
	g := a.group("Prices", "A hotel's current offers and its sellers'.")
	addCalendarRoute(g, reports)

	handle(g, route{
		pattern: "GET /hotels/{id}/unmapped",
		id:      "getUnmapped",
		summary: "List unmapped rooms and rate plans, with suggestions",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (matching.Unmapped, error) {
		return matches.Unmapped(ctx, actor, in.ID)
	})
}

// addCalendarRoute streams its reply: a year of a large hotel's offers is hundreds of megabytes.
func addCalendarRoute(g group, reports *report.Service) {
	type input struct {
		ByID
		From string `query:"from" format:"date" required:"true" doc:"The first arrival."`
		To   string `query:"to" format:"date" required:"true" doc:"The last arrival, within a year of the first."`
	}

	op := g.operation(route{
		pattern: "GET /hotels/{id}/calendar",
		id:      "getCalendar",
		summary: "Read every current offer of some nights, and what came of it",
	})
	content := map[string]*huma.MediaType{"application/json": {Schema: schemaOf[store.List[Night]](g.API)}}
	op.Responses["200"] = &huma.Response{Description: "OK", Content: content}

	register(g, op, func(ctx context.Context, actor account.Actor, in *input) (*huma.StreamResponse, error) {
		dates, err := finding.Query{From: in.From, To: in.To}.Filter()
		if err != nil {
			return nil, err
		}
		calendar, err := reports.Calendar(ctx, actor, in.ID, dates.From, dates.To)
		if err != nil {
			return nil, err
		}

		return &huma.StreamResponse{Body: func(reply huma.Context) {
			reply.SetHeader("Content-Type", "application/json")
			if err := writeCalendar(ctx, reply.BodyWriter(), calendar); err != nil {
				if ctx.Err() == nil {
					g.log.ErrorContext(ctx, "a calendar was cut short", "error", err)
				}
				panic(http.ErrAbortHandler) // half a calendar must not pass for a whole one
			}
		}}, nil
	})
}

// writeCalendar writes a store.List of nights, one at a time.
func writeCalendar(ctx context.Context, out io.Writer, calendar report.Calendar) error {
	if _, err := io.WriteString(out, `{"next":null,"items":[`); err != nil {
		return err
	}

	separator := ""
	err := calendar.Each(ctx, func(night *report.Night) error {
		if _, err := io.WriteString(out, separator); err != nil {
			return err
		}
		separator = ","
		return jsonFormat.Marshal(out, showNight(night))
	})
	if err != nil {
		return err
	}

	_, err = io.WriteString(out, "]}")
	return err
}
