package server

import (
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/calendar"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/mapping"
	"github.com/stayparity/stayparity/internal/overview"
	"github.com/stayparity/stayparity/internal/portal"
)

type portalFeatures struct {
	Confirmations *confirm.Service
	Calendars     *calendar.Service
	Mappings      *mapping.Service
	Overviews     *overview.Service
	Portal        *portal.Portal
}

func (s *Server) wirePortal() error {
	s.Accounts.PublicURL, s.Accounts.Mailer, s.Accounts.Log = s.PublicURL, s.Mailer, s.Log
	s.Confirmations = &confirm.Service{DB: s.DB, Findings: s.Findings, Monitor: s.Monitor, Now: s.Now}
	s.Calendars = &calendar.Service{Monitor: s.Monitor}
	s.Mappings = &mapping.Service{Monitor: s.Monitor}
	s.Overviews = &overview.Service{DB: s.DB, Monitor: s.Monitor, Now: s.Now}
	s.jobs.Every("tidy sessions", time.Hour, s.Accounts.Tidy)

	s.api.Team()
	s.api.Tokens()
	s.api.Confirmations(s.Confirmations)
	s.api.Prices(s.Calendars, s.Mappings)

	// The menus list pages in this order.
	s.Portal = portal.New(s.mux, portal.Config{Accounts: s.Accounts, Hotels: s.Hotels, Box: s.Box, Now: s.Now, Log: s.Log})
	s.Portal.Overview(s.Overviews, s.Feeds)
	s.addDailyPages()
	s.Portal.Alerts(portal.AlertServices{Webhooks: s.Webhooks, Calendars: s.Calendars, Feeds: s.Feeds, Digests: s.Digests})
	s.Portal.Sources(s.Feeds, s.Schedule)
	s.Portal.Checks(s.Schedule)
	s.Portal.SourceKeys(s.Feeds)
	s.Portal.Webhooks(s.Webhooks)
	s.Portal.Mappings(s.Mappings, s.Monitor)
	s.Portal.Taxes(s.Monitor)
	s.Portal.HotelDetails(s.Monitor)
	s.Portal.ExchangeRates(s.Monitor)
	s.Portal.Team()
	s.Portal.AuditLog()
	s.Portal.Manual()
	return nil
}

// SetupLink is a one-time link that creates the first administrator. It is empty once there is a user.
func (s *Server) SetupLink(ctx context.Context) (string, error) { return s.Accounts.SetupLink(ctx) }

// SignInLink signs whoever opens it in as a user, for as long as this process runs. It is for the demo and tests.
func (s *Server) SignInLink(user ident.ID) string { return s.PublicURL + s.Portal.OpenDoor(user) }
