package server

import (
	"github.com/stayparity/stayparity/internal/exports"
	"github.com/stayparity/stayparity/internal/imports"
)

type importFeatures struct {
	Imports *imports.Service
	Exports *exports.Service
}

func (s *Server) wireImports() error {
	s.Imports = imports.New(imports.Service{DB: s.DB, Monitor: s.Monitor, Jobs: s.jobs, Now: s.Now, Log: s.Log})
	s.Exports = &exports.Service{DB: s.DB, Findings: s.Findings, Monitor: s.Monitor, Log: s.Log}
	s.api.Imports(s.Imports)
	s.api.Exports(s.Exports)
	s.Portal.Import(s.Imports)
	s.Portal.Export(s.Exports)
	return nil
}
