// Package overview sums up an account's hotels from the counts that checks keep.
package overview

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// StaleAfter is the age past which a price no longer says how things stand. It gives a daily check half a day's grace.
const StaleAfter = 36 * time.Hour

const newFor = 24 * time.Hour

// IsStale reports that a price is too old to say how things stand.
func IsStale(readAt, now chrono.Instant) bool { return now.Sub(readAt) > StaleAfter }

// IsNew reports that a finding has come since the same time yesterday.
func IsNew(detectedAt, now chrono.Instant) bool { return now.Sub(detectedAt) <= newFor }

// Service reads overviews.
type Service struct {
	DB      *store.DB
	Monitor *monitor.Service
	Now     chrono.Clock
}

// Totals counts over all of an account's hotels.
type Totals struct {
	Hotels, Fresh int
	Uncompared    int // of the fresh hotels, those with no coming stay compared
	Open          hotel.OpenCounts
}

// Totals sums up the actor's account.
func (s *Service) Totals(ctx context.Context, actor account.Actor) (Totals, error) {
	if err := actor.Require(account.Member); err != nil {
		return Totals{}, err
	}
	freshFrom := s.Now().Add(-StaleAfter)
	totals, err := store.One(ctx, s.DB, store.Unscoped, func(t *Totals) []any {
		return []any{&t.Hotels, &t.Fresh, &t.Open.Confirmed, &t.Open.SeenTwice, &t.Open.SeenOnce}
	},
		`SELECT count(*), count(*) FILTER (WHERE read_at >= $2),
			coalesce(sum(open_confirmed), 0), coalesce(sum(open_seen_twice), 0), coalesce(sum(open_seen_once), 0)
		FROM hotels WHERE account_id = $1`, actor.Account, freshFrom)
	if err != nil {
		return totals, err
	}
	// An open finding shows that something was compared.
	quiet, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT id FROM hotels WHERE account_id = $1 AND read_at >= $2 AND `+urgency+` = 0`, actor.Account, freshFrom)
	if err != nil {
		return totals, err
	}
	scores, err := s.Monitor.Scores(ctx, quiet)
	for _, id := range quiet {
		if (Row{Score: scores[id]}).Compared() == 0 {
			totals.Uncompared++
		}
	}
	return totals, err
}

// Row is one hotel in the overview.
type Row struct {
	hotel.Hotel
	New   int // of its open findings
	Score parity.Score
}

// Compared counts the coming stays on which the hotel was set against a seller.
func (r Row) Compared() int { return r.Score.Win + r.Score.Meet + r.Score.Loss }

// urgency sorts by confirmed findings, then by those seen twice, then by the rest.
const urgency = `CAST(open_confirmed AS BIGINT) * 1000000000000 + CAST(open_seen_twice AS BIGINT) * 1000000 + open_seen_once`

// Hotels pages through the hotels whose name contains a text, the most urgent first.
func (s *Service) Hotels(ctx context.Context, actor account.Actor, search string, page store.Page) (store.List[Row], error) {
	if err := cmp.Or(actor.Require(account.Member), fault.CheckNote("search", search)); err != nil {
		return store.List[Row]{}, err
	}
	var where store.Where
	where.And("account_id = ?", actor.Account)
	if search != "" {
		// The databases fold letter case and accents differently, so names are matched here.
		all, err := hotel.Table.All(ctx, s.DB, store.Unscoped, where.SQL(), actor.Account)
		if err != nil {
			return store.List[Row]{}, err
		}
		var found []ident.ID
		for _, h := range all {
			if strings.Contains(parity.Fold(h.Name), parity.Fold(search)) {
				found = append(found, h.ID)
			}
		}
		where.And("id = ANY(?)", store.AnyOf(found))
	}
	hotels, err := hotel.Table.List(ctx, s.DB, store.Unscoped, where, store.Order{By: urgency}, page)
	if err != nil {
		return store.List[Row]{}, err
	}
	scores, err := s.Monitor.Scores(ctx, store.MapList(hotels, func(h *hotel.Hotel) ident.ID { return h.ID }).Items)
	rows := store.MapList(hotels, func(h *hotel.Hotel) Row { return Row{Hotel: *h, Score: scores[h.ID]} })
	for i := 0; i < len(rows.Items) && err == nil; i++ {
		if row := &rows.Items[i]; row.Open.Total() > 0 {
			row.New, err = store.Value[int](ctx, s.DB,
				store.Unscoped, `SELECT count(*) FROM findings WHERE hotel_id = $1 AND status = 'open' AND detected_at >= $2`, row.ID, s.Now().Add(-newFor))
		}
	}
	return rows, err
}

// Sellers lists those that have ever undercut one of the actor's hotels.
func (s *Service) Sellers(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]parity.Channel, error) {
	if _, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID); err != nil {
		return nil, err
	}
	return store.Values[parity.Channel](ctx, s.DB, store.Unscoped, `SELECT DISTINCT seller FROM cases WHERE hotel_id = $1 ORDER BY seller`, hotelID)
}
