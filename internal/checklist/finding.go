package checklist

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/apify"
)

// ByHand is what is left where no source can read the seller's page. It is no step of a hotel's checklist.
const ByHand Kind = "by_hand"

// Lack is one reason why a finding is not confirmed, and the step that makes up for it.
type Lack struct {
	Text string
	Step Kind
}

// OfFinding says what one of a hotel's findings lacks to be confirmed. A closed one lacks nothing.
func (s *Service) OfFinding(
	ctx context.Context, actor account.Actor, hotelID ident.ID, f *parity.Finding,
) ([]Lack, error) {
	if f.Status != parity.Open || f.Latest.Trust == parity.Confirmed {
		return nil, nil
	}

	current, err := s.Matches.Monitor.CurrentOn(ctx, actor, hotelID, []chrono.Date{f.Stay.Date})
	if err != nil {
		return nil, err
	}
	linked, err := s.Connections.Hotel(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return nil, err
	}

	undercut := &f.Latest
	for _, state := range current.Stays {
		if state.Stay == f.Stay {
			undercut = current.Rules.NearestToConfirmed(state, f)
		}
	}

	var lacks []Lack
	for _, shortfall := range undercut.Shortfalls() {
		step := stepFor(shortfall.Kind)
		if step == SellerPage && (!hasReadablePage(f.Seller) || linked.Page != nil) {
			step = ByHand
		}
		lacks = append(lacks, Lack{Text: shortfall.Text, Step: step})
	}
	return lacks, nil
}

func hasReadablePage(seller parity.Channel) bool { return seller == apify.Provider.Seller }
