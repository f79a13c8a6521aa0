package server

type digestFeatures struct{}

func (s *Server) wireDigests() error { return nil }
