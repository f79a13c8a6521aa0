package portal

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/report/overview"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

type overviewPage struct {
	overview.Totals
	Rows   store.List[overview.Row]
	Paused []connect.SourcePause
	Steps  []step // empty once all are done
}

// step is one thing that a new account has to do.
type step struct {
	Title, Why, Action, Path string
	Done                     bool
}

// Overview adds the first page.
func (p *Portal) Overview(overviews *overview.Service, feeds *connect.Service) {
	p.page("GET /{$}", members, func(req *request) (err error) {
		var page overviewPage
		if page.Totals, err = overviews.Totals(req.ctx, req.Actor); err != nil {
			return err
		}
		if page.Rows, err = overviews.Hotels(req.ctx, req.Actor, strings.TrimSpace(req.Query("search")), req.listPage(25)); err != nil {
			return err
		}
		if page.Paused, err = feeds.Paused(req.ctx, req.Actor); err != nil {
			return err
		}
		setup := new(hotel.Setup)
		if page.Hotels == 1 && len(page.Rows.Items) == 1 {
			if setup, err = p.Hotels.Setup(req.ctx, req.Actor, page.Rows.Items[0].ID); err != nil {
				return err
			}
		}
		if page.Hotels == 0 || setup.ID != 0 {
			page.Steps = firstSteps(setup)
		}
		return req.render("overview", page)
	})
}

func firstSteps(h *hotel.Setup) []step {
	at := "/hotels/" + h.ID.String()
	steps := []step{
		{"Add your hotel", "Its name, currency and time zone.", "Add hotel", "/hotels/new", h.ID != 0},
		{"Bring in prices", "Automatically, from a spreadsheet or through the API.", "Add prices", at + "/prices", h.ReadAt != 0},
		{"Match your rooms", "So that a room is only ever compared with itself.", "Match rooms", at + "/settings/rooms", len(h.Rooms.RoomTypes) > 0},
		{"Choose your alerts", "Which undercuts you hear of, and where.", "Set up alerts", at + "/settings/alerts", h.HasRule()},
	}
	if !slices.ContainsFunc(steps, func(s step) bool { return !s.Done }) {
		return nil
	}
	return steps
}
