package status

import (
	"context"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/prose"
)

func (s *Service) sources(ctx context.Context, actor account.Actor) (Item, error) {
	stoppages, err := s.Connections.Failing(ctx, actor.Account)
	if err != nil {
		return Item{}, err
	}
	var troubles []string
	for _, stoppage := range stoppages {
		troubles = append(troubles, stoppage.Message)
	}

	providers, err := s.Connections.Providers(ctx, actor)
	if err != nil {
		return Item{}, err
	}
	var inUse []string
	for _, provider := range providers {
		if provider.LinkedHotels > 0 {
			inUse = append(inUse, provider.Title+" for "+prose.Count(provider.LinkedHotels, "hotel"))
		}
		// A spent budget pauses a provider without being a stoppage.
		if provider.Pause != nil && provider.Pause.Since == 0 {
			troubles = append(troubles, provider.Pause.Message)
		}
	}

	switch {
	case len(troubles) > 0:
		return Sources.is(Failing, strings.Join(troubles, " ")), nil
	case len(inUse) == 0:
		return Sources.is(NotSetUp, "No provider is read for any hotel."), nil
	default:
		return Sources.is(Working, "In use: "+strings.Join(inUse, ", ")+"."), nil
	}
}

func (s *Service) deliveries(ctx context.Context, actor account.Actor) (Item, error) {
	failed, err := s.Alerts.CountFailures(ctx, actor, alert.Failures{})
	if err != nil {
		return Item{}, err
	}
	if failed > 0 {
		return Deliveries.is(Failing, prose.Count(failed, "alert")+" did not get through."), nil
	}
	return Deliveries.is(Working, "No alert is marked as failed."), nil
}
