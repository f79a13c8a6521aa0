package server

type sourceFeatures struct{}

func (s *Server) wireSources() error { return nil }
