package server

import "github.com/stayparity/stayparity/internal/cases"

type insightFeatures struct {
	Cases *cases.Service
}

func (s *Server) wireInsight() error {
	s.Cases = &cases.Service{DB: s.DB, Findings: s.Findings, Now: s.Now}
	s.api.Cases(s.Cases, s.Monitor)
	return nil
}
