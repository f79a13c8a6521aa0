package report

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// ParityFormula says how the parity of a score is worked out.
const ParityFormula = "Parity is (win + meet) ÷ (win + meet + loss). Each stay counts once, by its last prices, " +
	"against its cheapest seller. Stays that were not compared are left out."

// Score counts stays by how the hotel stood against its cheapest seller.
type Score struct{ parity.Score }

// ParityPct is the wins and meets as a share of the stays compared. It is nil if none was.
func (s Score) ParityPct() *money.Percent {
	if s.Compared() == 0 {
		return nil
	}
	return new(share(s.Win+s.Meet, s.Compared()))
}

func share(part, whole int) money.Percent { return money.Share(money.Minor(part), money.Minor(whole)) }

func (s *Score) addScore(other parity.Score) {
	s.Win += other.Win
	s.Meet += other.Meet
	s.Loss += other.Loss
	s.NotCompared += other.NotCompared
}

func totalScore(scores map[ident.ID]parity.Score) Score {
	var total Score
	for _, score := range scores {
		total.addScore(score)
	}
	return total
}

// scoresIn gives each hotel's score for a period.
func (s *Service) scoresIn(ctx context.Context, set hotelSet, period Period) (map[ident.ID]parity.Score, error) {
	if period == (Period{}) {
		return s.Monitor.ScoresOf(ctx, set.hotels) // it keeps them, so that nothing need be counted
	}

	counts := newPeriodCounts(period)
	return counts.scores, s.count(ctx, set, counts)
}

// HotelScore is one row of hotels side by side.
type HotelScore struct {
	hotel.Hotel
	Score    Score
	Before   Score // of the period before, where that is reported
	Estimate EstimateSum
}

// SideBySide is a page of hotels with their scores, and the score of all.
type SideBySide struct {
	store.List[HotelScore]
	Total Score
}

// SideBySide pages through the actor's hotels, newest first, each with its score for a period.
func (s *Service) SideBySide(
	ctx context.Context, actor account.Actor, period Period, page store.Page,
) (SideBySide, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return SideBySide{}, err
	}
	scores, err := s.scoresIn(ctx, set, period)
	if err != nil {
		return SideBySide{}, err
	}
	hotels, err := s.Monitor.Hotels.List(ctx, actor, page)
	if err != nil {
		return SideBySide{}, err
	}

	list := store.MapList(hotels, func(h *hotel.Hotel) HotelScore {
		return HotelScore{Hotel: *h, Score: Score{scores[h.ID]}}
	})
	return SideBySide{List: list, Total: totalScore(scores)}, nil
}
