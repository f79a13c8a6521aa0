package portal

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

const hotelsInOverview = 25

type overviewPage struct {
	report.Overview
	Rows   store.List[report.OverviewRow]
	Paused []connect.SourcePause
	Steps  []step // empty once all are done
}

// step is one thing that a new account has to do.
type step struct {
	Title  string
	Why    string
	Action string
	Path   string
	Done   bool
}

// Overview adds the first page.
func (p *Portal) Overview(reports *report.Service, connections *connect.Service) {
	p.page("GET /{$}", viewers, func(req *request) error {
		overview, err := reports.Overview(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		page := overviewPage{Overview: overview}

		search := strings.TrimSpace(req.Query("search"))
		page.Rows, err = reports.UrgentHotels(req.ctx, req.Actor, search, req.listPage(hotelsInOverview))
		if err != nil {
			return err
		}
		if page.Paused, err = connections.Paused(req.ctx, req.Actor); err != nil {
			return err
		}
		if page.Steps, err = req.firstSteps(page); err != nil {
			return err
		}
		return req.render("overview", page)
	})
}

// firstSteps is for an account with at most one hotel.
func (req *request) firstSteps(page overviewPage) ([]step, error) {
	if page.Hotels == 0 && !req.Actor.Limited {
		return stepsFor(new(hotel.Setup), false), nil
	}
	if page.Hotels > 1 || len(page.Rows.Items) == 0 {
		return nil, nil
	}

	setup, err := req.portal.Hotels.Setup(req.ctx, req.Actor, page.Rows.Items[0].ID)
	if err != nil {
		return nil, err
	}
	destinations, err := req.portal.checklists.Alerts.DestinationsOf(req.ctx, req.Actor, setup.ID)
	if err != nil {
		return nil, err
	}

	steps := stepsFor(setup, len(destinations) > 0)
	if !slices.ContainsFunc(steps, func(s step) bool { return !s.Done }) {
		return nil, nil
	}
	return steps, nil
}

func stepsFor(h *hotel.Setup, hasDestination bool) []step {
	hotelPath := "/hotels/" + h.ID.String()

	return []step{
		{
			Title:  "Add your hotel",
			Why:    "Its name, currency and time zone.",
			Action: "Add hotel",
			Path:   "/hotels/new",
			Done:   h.ID != 0,
		},
		{
			Title:  "Bring in prices",
			Why:    "Automatically, from a spreadsheet or through the API.",
			Action: "Add prices",
			Path:   hotelPath + "/prices",
			Done:   h.ReadAt != 0,
		},
		{
			Title:  "Match your rooms",
			Why:    "So that a room is only ever compared with itself.",
			Action: "Match rooms",
			Path:   hotelPath + roomsPage,
			Done:   len(h.Rooms.RoomTypes) > 0,
		},
		{
			Title:  "Choose your alerts",
			Why:    "Which undercuts you hear of, and where.",
			Action: "Set up alerts",
			Path:   hotelPath + alertsPath,
			Done:   h.HasRule() || hasDestination,
		},
	}
}
