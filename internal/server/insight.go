package server

import (
	"time"

	"github.com/stayparity/stayparity/internal/cases"
	"github.com/stayparity/stayparity/internal/leak"
	"github.com/stayparity/stayparity/internal/portal"
	"github.com/stayparity/stayparity/internal/report"
)

type insightFeatures struct {
	Cases   *cases.Service
	Leaks   *leak.Service
	Reports *report.Service
}

func (s *Server) wireInsight() error {
	s.Cases = &cases.Service{DB: s.DB, Findings: s.Findings, Now: s.Now}
	s.Leaks = &leak.Service{DB: s.DB, Monitor: s.Monitor, Now: s.Now}
	s.Reports = &report.Service{DB: s.DB, Hotels: s.Hotels, Monitor: s.Monitor, Cases: s.Cases, Now: s.Now}
	s.jobs.Every("turn scores", time.Minute, s.Monitor.TurnScores)
	s.api.Cases(s.Cases, s.Monitor)
	s.api.Reports(s.Reports, s.Leaks)
	return nil
}

// addDailyPages adds a hotel's working pages, in the order of its menu.
func (s *Server) addDailyPages() {
	daily := portal.FindingServices{Findings: s.Findings, Cases: s.Cases, Monitor: s.Monitor, Webhooks: s.Webhooks, Confirmations: s.Confirmations}
	s.Portal.Queue(daily, s.Overviews)
	s.Portal.Case(daily)
	s.Portal.Finding(daily)
	s.Portal.Evidence(s.Cases)
	s.Portal.Calendar(s.Calendars)
	s.Portal.Leaks(s.Leaks)
	s.Portal.Report(s.Reports)
}
