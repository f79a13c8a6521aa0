package server

import (
	"github.com/stayparity/stayparity/internal/checklist"
	"github.com/stayparity/stayparity/internal/portal"
)

// addPages adds them in the order of the menus.
func (s *Server) addPages() {
	p := portal.New(s.mux, portal.Config{
		Accounts: s.Accounts,
		Hotels:   s.Hotels,
		Box:      s.Box,
		Memory:   s.Memory,
		Now:      s.Now,
		Log:      s.Log,
	})
	s.Portal = p

	daily := portal.FindingServices{
		Findings:      s.Findings,
		Reports:       s.Reports,
		Monitor:       s.Monitor,
		Alerts:        s.Alerts,
		Confirmations: s.Confirmations,
	}
	p.Overview(s.Reports, s.Connections)
	p.Queue(daily)
	p.GroupQueue(daily)
	p.Case(daily)
	p.Finding(daily)
	p.Evidence(s.Reports)
	p.Calendar(s.Reports)
	p.Leaks(s.Reports)
	p.Report(s.Reports)
	p.Import(s.Imports)
	p.Export(s.Exports)

	p.Alerts(portal.AlertServices{
		Alerts:      s.Alerts,
		Reports:     s.Reports,
		Connections: s.Connections,
		Digests:     s.Digests,
	})
	p.Sources(s.Connections, s.Schedule)
	p.Checks(s.Schedule)
	p.SourceKeys(s.Connections)
	p.Webhooks(s.Alerts)
	p.Checklist(&checklist.Service{
		Hotels:      s.Hotels,
		Matches:     s.Matching,
		Connections: s.Connections,
		Alerts:      s.Alerts,
	}, s.Monitor)
	p.Mappings(s.Matching, s.Monitor)
	p.Taxes(s.Monitor)
	p.Costs(daily)
	p.HotelDetails(s.Monitor)
	p.ExchangeRates(s.Monitor)
	p.Team()
	p.AuditLog()
	p.Status(s.Status)
	p.Manual()
}
