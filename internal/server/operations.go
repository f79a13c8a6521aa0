package server

import (
	"io"
	"net/http"
)

// Operations is the operator's choices about running the server.
type Operations struct{}

type operationFeatures struct{}

func (s *Server) wireOperations() error {
	s.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	return nil
}
