package server

type portalFeatures struct{}

func (s *Server) wirePortal() error { return nil }
