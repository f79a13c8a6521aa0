package connect

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/hotel"
)

// HotelProblem is a problem in the sources of a named hotel.
type HotelProblem struct {
	HotelName string
	Problem
}

// Uncompared lists the actor's hotels that have a link which brings nothing to compare, though no read fails.
// Each comes once, with the first such problem of its own page.
func (s *Service) Uncompared(ctx context.Context, actor account.Actor) ([]HotelProblem, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}

	all, err := hotel.All(ctx, s.DB, actor.Scope())
	if err != nil {
		return nil, err
	}
	hotels, err := load(ctx, s.DB, actor.Scope(), all, s.Now())
	if err != nil {
		return nil, err
	}

	var problems []HotelProblem
	for _, h := range hotels {
		if problem, found := h.whyUncompared(); found {
			problems = append(problems, HotelProblem{HotelName: h.Name, Problem: problem})
		}
	}
	return problems, nil
}

func (h *Hotel) whyUncompared() (problem Problem, found bool) {
	for _, missing := range h.missingSources() {
		if missing.Kind == NoSeller || missing.Kind == NoEngine || missing.Kind == NoDirectPrice {
			return missing, true
		}
	}
	for _, link := range h.Links() {
		if link.findsNothingOnSale() {
			return link.nothingOnSale(), true
		}
	}
	return Problem{}, false
}
