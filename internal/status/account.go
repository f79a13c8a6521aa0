package status

import (
	"context"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/schedule/connect"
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

	uncompared, err := s.Connections.Uncompared(ctx, actor)
	if err != nil {
		return Item{}, err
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
		if provider.StoppedByBudget() {
			troubles = append(troubles, provider.Budget.Message)
		}
	}

	message := strings.Join(append(troubles, oneOfEachKind(uncompared)...), " ")
	isFailing := func(problem connect.HotelProblem) bool { return problem.Kind == connect.LinkFailing }

	switch {
	case len(troubles) > 0, slices.ContainsFunc(uncompared, isFailing):
		return Sources.is(Failing, message), nil
	case len(uncompared) > 0:
		return Sources.is(NotSetUp, message), nil
	case len(inUse) == 0:
		return Sources.is(NotSetUp, "No provider is read for any hotel."), nil
	default:
		return Sources.is(Working, "In use: "+strings.Join(inUse, ", ")+"."), nil
	}
}

// oneOfEachKind words the first problem of each kind and counts the others, since a group may have hundreds.
func oneOfEachKind(problems []connect.HotelProblem) []string {
	var firsts []connect.HotelProblem
	counts := map[connect.ProblemKind]int{}
	for _, problem := range problems {
		if counts[problem.Kind] == 0 {
			firsts = append(firsts, problem)
		}
		counts[problem.Kind]++
	}

	var messages []string
	for _, first := range firsts {
		messages = append(messages, first.HotelName+": "+first.Message)
		if others := counts[first.Kind] - 1; others > 0 {
			messages = append(messages, "This also affects "+prose.Count(others, "other hotel")+".")
		}
	}
	return messages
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
