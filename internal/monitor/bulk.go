package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// DismissCases is DismissCase for each of several cases, which may be of different hotels. It changes none of
// them if one is out of the actor's reach, or if the last day has passed at one's hotel.
func (s *Service) DismissCases(
	ctx context.Context, actor account.Actor, ids []ident.ID, until chrono.Date, reason string,
) error {
	cases, err := s.Findings.CasesToChange(ctx, actor, ids)
	if err != nil {
		return err
	}

	hotelIDs := make([]ident.ID, len(cases))
	for i := range cases {
		hotelIDs[i] = cases[i].Hotel
	}
	hotels, err := hotel.All(ctx, s.DB, store.HotelsScope(actor.Account, hotelIDs...))
	if err != nil {
		return err
	}
	for _, h := range hotels {
		if err := checkLastDay(until, h, s.Now()); err != nil {
			return err
		}
	}

	for i := range cases {
		if _, err := s.DismissCase(ctx, actor, cases[i].ID, until, reason); err != nil {
			return err
		}
	}
	return nil
}

// ResumeCases is ResumeCase for each of several cases. It changes none of them if one is out of the actor's reach.
func (s *Service) ResumeCases(ctx context.Context, actor account.Actor, ids []ident.ID) error {
	cases, err := s.Findings.CasesToChange(ctx, actor, ids)
	if err != nil {
		return err
	}

	for i := range cases {
		if _, err := s.ResumeCase(ctx, actor, cases[i].ID); err != nil {
			return err
		}
	}
	return nil
}
