package server

import (
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/digest"
)

func (s *Server) addRoutes() {
	s.mux.HandleFunc(healthRoute, answerOK)
	s.mux.HandleFunc(readyRoute, s.answerReady)

	// Mail providers post here from their own servers, so it stands outside the portal's cross-site protection.
	s.mux.HandleFunc("GET "+digest.UnsubscribePath+"{token}", s.Digests.ServeUnsubscribe)
	s.mux.HandleFunc("POST "+digest.UnsubscribePath+"{token}", s.Digests.ServeUnsubscribe)

	s.api = api.New(s.mux, s.Accounts, s.Memory, s.Version, s.Log)

	s.api.Hotels(s.Hotels, s.Monitor)
	s.api.Checks(s.Monitor)
	s.api.Findings(s.Reports)
	s.api.Confirmations(s.Confirmations)
	s.api.Cases(s.Reports)
	s.api.Prices(s.Reports, s.Matching)
	s.api.Reports(s.Reports)

	s.api.Imports(s.Imports)
	s.api.Exports(s.Exports)
	s.api.Sources(s.Connections)
	s.api.CheckRuns(s.Schedule)

	s.api.Settings(s.Hotels, s.Monitor)
	s.api.Alerts(s.Hotels)
	s.api.Webhooks(s.Alerts)
	s.api.Digests(s.Digests)

	s.api.Team()
	s.api.Regions()
	s.api.Tokens()
	s.api.Audit()
}
