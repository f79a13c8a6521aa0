package digest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report/overview"
	"github.com/stayparity/stayparity/internal/store"
)

// A digest is read in a minute, and Gmail cuts a mail off at about 100 KB.
const (
	maxCasesInSection = 8 // of a digest about one hotel
	maxCasesOfHotel   = 3 // of a digest about several
	maxHotelsInDetail = 8
	maxHotelsListed   = 40
)

// digest is what one mail has to say.
type digest struct {
	at        chrono.Instant
	frequency Frequency
	hotels    []*report             // the most pressing first
	reported  map[ident.ID]reported // by recipient
}

// report is one hotel's part of a digest.
type report struct {
	hotel.Hotel
	changes             // with only the items that there is room for
	cases               [kindsOfNews]int
	nights, freshNights int // coming nights that have been read at all, and lately
	stays, compared     int // coming stays that have been read, and set against a seller
}

func (s *Service) gather(ctx context.Context, recipients []entry, now chrono.Instant) (*digest, error) {
	d := &digest{at: now, frequency: Weekly, reported: map[ident.ID]reported{}}
	for _, e := range recipients {
		r, open, err := s.report(ctx, &e, now, len(recipients) > 1)
		if err != nil {
			return nil, err
		}
		d.hotels, d.reported[e.ID] = append(d.hotels, r), open
		if e.Frequency == Daily {
			d.frequency = Daily
		}
	}
	slices.SortFunc(d.hotels, func(a, b *report) int {
		return cmp.Or(cmp.Compare(b.cases[isNew]+b.cases[isWorse], a.cases[isNew]+a.cases[isWorse]), cmp.Compare(b.cases[isStillOpen], a.cases[isStillOpen]),
			cmp.Compare(min(a.freshNights, a.compared, 1), min(b.freshNights, b.compared, 1)), cmp.Compare(b.cases[isFixed], a.cases[isFixed]), cmp.Compare(a.Name, b.Name))
	})
	return d, nil
}

func (s *Service) report(ctx context.Context, e *entry, now chrono.Instant, amongSeveral bool) (*report, reported, error) {
	setup, err := s.Hotels.Setup(ctx, account.System(e.account), e.Hotel)
	if err != nil {
		return nil, nil, err
	}
	r, today := &report{Hotel: setup.Hotel}, setup.Today(now)
	var before reported
	_, err = store.One(ctx, s.DB, store.Unscoped, func(*struct{}) []any {
		return []any{&r.nights, &r.freshNights, &r.stays, &r.compared, store.Packed(&before)}
	}, `
		SELECT count(DISTINCT stay_date), count(DISTINCT CASE WHEN read_at > $3 THEN stay_date END),
			count(*), count(*) FILTER (WHERE result IN ('win', 'meet', 'loss')), (SELECT reported FROM recipients WHERE id = $4)
		FROM stays WHERE hotel_id = $1 AND stay_date >= $2`, e.Hotel, today, now.Add(-overview.StaleAfter), e.ID)
	if err != nil {
		return nil, nil, err
	}
	since := cmp.Or(e.SentAt, now.Add(-24*time.Hour*time.Duration(e.days())))
	// Those reported before are asked for by id: a check in flight during the last digest closed them earlier than it.
	findings, err := finding.Table.All(ctx, s.DB, store.Unscoped, `WHERE id IN (
		SELECT id FROM findings WHERE hotel_id = $1 AND status = 'open'
		UNION SELECT id FROM findings WHERE hotel_id = $1 AND closed_at > 0 AND closed_at > $2
		UNION SELECT id FROM findings WHERE id = ANY($3))`, e.Hotel, since, store.AnyOf(slices.Collect(maps.Keys(before))))
	if err != nil {
		return nil, nil, err
	}
	var open reported
	r.changes, open = compare(findings, before, setup.Rule().AlertCriteria, today)
	r.shorten(amongSeveral)
	for _, it := range r.items {
		if it.news != isFixed {
			it.cause = causeOf(it.example.Case, findings)
		}
	}
	return r, open, nil
}

// causeOf goes by all of a case's open findings, under the thresholds too, so that it agrees with the case's page.
func causeOf(id ident.ID, findings []finding.Finding) cause.Guess {
	var own []*parity.Finding
	for i := range findings {
		if f := &findings[i]; f.Case == id && f.Status == parity.Open {
			own = append(own, f.Finding)
		}
	}
	slices.SortFunc(own, func(a, b *parity.Finding) int { return a.Stay.Compare(b.Stay) })
	return cause.Of(own)
}

// shorten counts the cases, and keeps those that there is room for.
func (r *report) shorten(amongSeveral bool) {
	var kept []*item
	for _, it := range r.items {
		r.cases[it.news]++
		if r.cases[it.news] <= maxCasesInSection && (!amongSeveral || len(kept) < maxCasesOfHotel) {
			it.example = new(*it.example) // lets go of the hotel's other findings
			kept = append(kept, it)
		}
	}
	r.items = kept
}
