package server

import (
	"time"

	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/trouble"
)

type digestFeatures struct {
	Digests  *digest.Service
	Troubles *trouble.Watch
}

func (s *Server) wireDigests() error {
	portal := mail.Portal(s.PublicURL)
	s.Digests = &digest.Service{DB: s.DB, Box: s.Box, Hotels: s.Hotels, Mailer: s.Mailer, Portal: portal, Now: s.Now, Log: s.Log}
	s.jobs.Every("send digests", time.Minute, s.Digests.SendDue)
	s.api.Digests(s.Digests)
	// Mail providers post here from their own servers, so it stands outside the portal's cross-site protection.
	s.mux.HandleFunc("GET "+digest.UnsubscribePath+"{token}", s.Digests.ServeUnsubscribe)
	s.mux.HandleFunc("POST "+digest.UnsubscribePath+"{token}", s.Digests.ServeUnsubscribe)

	s.Troubles = &trouble.Watch{DB: s.DB, Mailer: s.Mailer, Now: s.Now, Log: s.Log, Finders: []trouble.Finder{
		trouble.FailingDeliveries(s.DB, portal),
		trouble.StoppedSources(s.Feeds, portal),
	}}
	s.jobs.Every("tell of troubles", time.Minute, s.Troubles.Tell)
	return nil
}
