package server

type insightFeatures struct{}

func (s *Server) wireInsight() error { return nil }
