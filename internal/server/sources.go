package server

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/feed"
	"github.com/stayparity/stayparity/internal/jobs"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/ecb"
	"github.com/stayparity/stayparity/internal/source/frankfurter"
	"github.com/stayparity/stayparity/internal/source/providers"
)

type sourceFeatures struct {
	Feeds    *feed.Service
	Schedule *schedule.Service
	Exchange *exchange.Service
}

func (s *Server) wireSources() error {
	if err := providers.CheckURLs(s.ProviderURLs); err != nil {
		return fmt.Errorf("--provider-url: %w", err)
	}
	s.Feeds = &feed.Service{DB: s.DB, Box: s.Box, Now: s.Now}
	s.Schedule = &schedule.Service{DB: s.DB, Feeds: s.Feeds, Monitor: s.Monitor, Jobs: s.jobs, Now: s.Now}
	s.Exchange = &exchange.Service{DB: s.DB, Monitor: s.Monitor, Now: s.Now, Log: s.Log}
	s.reachProviders(nil)

	jobs.Handle(s.jobs, schedule.TurnsPerNode, s.Schedule.Work)
	s.jobs.Watch("scheduled checks", 2*time.Second, s.Schedule.Dispatch)
	s.jobs.Every("trim the log of checks", time.Hour, s.Schedule.TrimLog)
	if !s.Offline || s.ProviderURLs[ecb.Provider.Name] != "" || s.ProviderURLs[frankfurter.Provider.Name] != "" {
		s.Monitor.FetchRates = s.Exchange.Provide
		s.jobs.Every("fetch awaited exchange rates", time.Minute, s.Exchange.Settle)
	}
	s.api.Sources(s.Feeds)
	s.api.CheckRuns(s.Schedule)
	return nil
}

// HurryProviders drops the waits for rate limits and between attempts, which a sandbox does not need.
// The demo and tests call it before anything is read.
func (s *Server) HurryProviders() {
	s.reachProviders(func(ctx context.Context, _ time.Duration) error { return ctx.Err() })
}

func (s *Server) reachProviders(pause func(context.Context, time.Duration) error) {
	network := source.NewNetwork(source.Options{Clock: s.Now, URLs: s.ProviderURLs, Offline: s.Offline, Pause: pause})
	s.Feeds.Network, s.Exchange.Network = network, network
}
