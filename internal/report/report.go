// Package report is the parity report: how often a hotel wins, meets and loses against its cheapest
// seller. It adds up the standings that the monitor keeps, and compares no price itself.
package report

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the reports.
type Service struct {
	DB      *store.DB
	Hotels  *hotel.Service
	Monitor *monitor.Service
	Cases   *cases.Service
	Now     chrono.Clock
}

const formula = "Parity is (win + meet) ÷ (win + meet + loss). Each coming stay, one night for one number of guests, " +
	"counts once, against its cheapest seller. Stays that were not compared are left out."

// Period is how far back the trend and the time to fix look.
type Period struct {
	Days int `query:"days" minimum:"1" maximum:"730" default:"90" doc:"How many days the trend and the time to fix cover."`
}

// Rated is a score with its percentage.
type Rated struct {
	parity.Score
	ParityPct *money.Percent `json:"parityPct,omitzero" doc:"Wins and meets as a share of the stays compared. Absent if none was."`
}

func rated(score parity.Score) Rated {
	if score.Compared() == 0 {
		return Rated{Score: score}
	}
	return Rated{score, new(share(score.Win+score.Meet, score.Compared()))}
}

func share(part, whole int) money.Percent { return money.Share(money.Minor(part), money.Minor(whole)) }

// ParityReport is one hotel's coming stays, by their current reads.
type ParityReport struct {
	Rated
	Formula          string         `json:"formula"`
	Today            chrono.Date    `json:"today" doc:"At the hotel: the first night counted."`
	LastReadAt       chrono.Instant `json:"lastReadAt,omitzero"`
	NotComparedWhy   []StayCount    `json:"notComparedByReason"`
	LossesBySeller   []StayCount    `json:"lossesBySeller" doc:"A loss counts against the seller with the widest gap."`
	LossesByCause    []StayCount    `json:"lossesByCause" doc:"By the likely cause of the finding's case, which is a guess."`
	ByLeadTime       []LeadTime     `json:"byLeadTime"`
	Trend            []TrendDay     `json:"trend" doc:"Oldest first. Days without recent reads are left out."`
	TimeToFix        FixTime        `json:"timeToFix"`
	TimeToFixSellers []FixTime      `json:"timeToFixBySeller"`
}

// Parity is a hotel's report.
func (s *Service) Parity(ctx context.Context, actor account.Actor, hotelID ident.ID, period Period) (ParityReport, error) {
	h, err := s.Hotels.Get(ctx, actor, hotelID)
	if err != nil {
		return ParityReport{}, err
	}
	r := ParityReport{Formula: formula, Today: h.Today(s.Now()), LastReadAt: h.ReadAt}
	if err := s.addStandings(ctx, actor, hotelID, &r); err != nil {
		return r, err
	}
	if r.Trend, err = s.trend(ctx, h, period, TrendDay{r.Today, r.Rated}); err != nil {
		return r, err
	}
	r.TimeToFix, r.TimeToFixSellers, err = s.timeToFix(ctx, hotelID, period)
	return r, err
}

// HotelParity is one row of hotels side by side.
type HotelParity struct {
	hotel.Hotel
	Rated
}

// SideBySide pages through the actor's hotels, newest first, each with its score.
func (s *Service) SideBySide(ctx context.Context, actor account.Actor, page store.Page) (store.List[HotelParity], error) {
	hotels, err := s.Hotels.List(ctx, actor, page)
	if err != nil {
		return store.List[HotelParity]{}, err
	}
	rows, err := s.withScores(ctx, hotels.Items)
	return store.List[HotelParity]{Items: rows, Next: hotels.Next}, err
}

// AllSideBySide is every hotel of the actor's, by name, each with its score.
func (s *Service) AllSideBySide(ctx context.Context, actor account.Actor) ([]HotelParity, error) {
	hotels, err := s.Hotels.All(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.withScores(ctx, hotels)
}

func (s *Service) withScores(ctx context.Context, hotels []hotel.Hotel) ([]HotelParity, error) {
	ids := make([]ident.ID, len(hotels))
	for i, h := range hotels {
		ids[i] = h.ID
	}
	scores, err := s.Monitor.Scores(ctx, ids)
	rows := make([]HotelParity, len(hotels))
	for i, h := range hotels {
		rows[i] = HotelParity{h, rated(scores[h.ID])}
	}
	return rows, err
}
