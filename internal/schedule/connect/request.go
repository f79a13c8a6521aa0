package connect

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// BudgetUsedUp is the cause of a request that was not made, since the month's budget is spent.
const BudgetUsedUp source.Cause = "budget_used_up"

var errBudgetUsedUp = &fault.Error{Kind: fault.Invalid, Message: "this month's budget of paid reads is used up; an administrator can raise it under Source keys"}

// CauseOf is source.CauseOf that also knows BudgetUsedUp.
func CauseOf(err error) source.Cause {
	if errors.Is(err, errBudgetUsedUp) {
		return BudgetUsedUp
	}
	return source.CauseOf(err)
}

// OfTheKey reports a cause that says nothing about the hotel or the stay.
func OfTheKey(cause source.Cause) bool {
	return cause == source.BadKey || cause == source.QuotaUsedUp || cause == BudgetUsedUp
}

func monthOf(now chrono.Instant) chrono.Date {
	start, _ := plan.Month(now)
	return start.Date(time.UTC)
}

// request is the one way to a provider that can cost money. The read is paid for before it is made, so
// no crash and no other node can take the spend past the budget.
func (s *Service) request(ctx context.Context, h *hotel.Hotel, provider *source.Provider, send func(*source.Connection) error) error {
	k, err := findKey(ctx, s.DB, h.Account, provider)
	if err != nil {
		return err
	}
	if k.pausedUntil > s.Now() {
		return provider.CleanError(source.Fail(k.pausedFor, "so it is paused"), nil)
	}
	connection, err := s.connect(provider, k)
	if err != nil {
		return err
	}
	month := monthOf(s.Now())
	if err := s.charge(ctx, h, provider, month, 1); err != nil {
		return err
	}
	err = send(connection)
	ctx = context.WithoutCancel(ctx)
	var booked error
	if failure, ok := errors.AsType[*source.Error](err); ok {
		if booked = s.pause(ctx, k, failure.Cause); booked == nil && failure.Unbilled {
			booked = s.charge(ctx, h, provider, month, -1)
		}
	} else if err == nil && k.pausedFor != "" {
		booked = s.change(ctx, h.Account, func(tx *store.Tx) error { return s.resume(ctx, tx, h.Account, provider.Name) })
	}
	if booked != nil {
		return booked
	}
	return err
}

// charge takes reads from a month's budget and the hotel's allowance, or gives them back.
func (s *Service) charge(ctx context.Context, h *hotel.Hotel, provider *source.Provider, month chrono.Date, reads int) error {
	if !provider.Paid {
		return nil
	}
	charged := false
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Insert(ctx, `INSERT INTO provider_spend (account_id, provider, month, used) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING`, h.Account, provider.Name, month)
		if err != nil {
			return err
		}
		rows, err := tx.Exec(ctx, store.Unscoped, `UPDATE provider_spend SET used = used + $4`+ofKey+` AND month = $3
			AND ($4 < 0 OR used + $4 <= (SELECT budget FROM provider_keys`+ofKey+`))`, h.Account, provider.Name, month, reads)
		if err != nil {
			return err
		}
		// If others have spent what was dealt to this hotel, it must stop asking.
		charged = rows == 1
		_, err = tx.Exec(ctx, store.Unscoped, `UPDATE source_links SET allowance = CASE WHEN $4 THEN allowance - $3 ELSE 0 END WHERE hotel_id = $1 AND provider = $2`,
			h.ID, provider.Name, reads, charged)
		return err
	})
	if err == nil && !charged {
		return errBudgetUsedUp
	}
	return err
}

// Read asks a linked source about a stay, never from its cache, and keeps track of how the link fares.
func (s *Service) Read(ctx context.Context, h *Hotel, link *SourceLink, stay parity.Stay) (readings []parity.Reading, err error) {
	query := source.Query{Hotel: link.Reference, Stay: stay, Currency: h.Currency, Country: h.Plan.Country, Zone: h.Zone(), Fresh: true}
	err = s.request(ctx, &h.Hotel, link.provider(), func(connection *source.Connection) (err error) {
		readings, err = connection.Read(ctx, query)
		return err
	})
	if err != nil && (CauseOf(err) == "" || OfTheKey(CauseOf(err))) {
		return nil, err
	}
	before := link.health
	if link.note(readings, err, s.Now()); link.health != before {
		_, saveErr := s.DB.Exec(ctx, store.Unscoped, `UPDATE source_links SET failures = $4, last_failure = $5, rest_until = $6, without_direct = $7
			WHERE hotel_id = $1 AND provider = $2 AND linked_at = $3`,
			h.ID, link.Provider, link.LinkedAt, link.failures, link.lastFailure, link.restUntil, link.withoutDirect)
		if saveErr != nil {
			return nil, saveErr
		}
	}
	return readings, err
}

// HasDirect reports that readings hold a price of the hotel's own that can be compared.
func HasDirect(readings []parity.Reading) bool {
	return slices.ContainsFunc(readings, func(r parity.Reading) bool { return r.Channel == parity.Direct && !r.SoldOut && r.Exclusion() == "" })
}

// health is how a link's last reads went.
type health struct {
	failures      int
	lastFailure   source.Cause
	restUntil     chrono.Instant
	withoutDirect int
}

// note rests a link that keeps failing, for longer each time, so that a wrong one costs few reads.
func (h *health) note(readings []parity.Reading, err error, now chrono.Instant) {
	failure, failed := errors.AsType[*source.Error](err)
	if !failed {
		*h = health{withoutDirect: min(h.withoutDirect+1, repliesWithoutDirect)}
		if HasDirect(readings) {
			h.withoutDirect = 0
		}
		return
	}
	h.failures, h.lastFailure = h.failures+1, failure.Cause
	rest := min(5*time.Minute<<min(h.failures-1, 7), 6*time.Hour)
	if failure.Cause == source.NoPrices { // a hotel may be closed for weeks, with open nights beyond
		rest = min(rest, time.Hour)
	}
	if failure.Cause.Temporary() || h.failures >= failuresToRest {
		h.restUntil = now.Add(max(rest, min(failure.RetryAfter, 24*time.Hour)))
	}
}

// HotelMatch is a hotel as a provider knows it, for a person to pick.
type HotelMatch struct {
	Reference source.Values `json:"reference" doc:"What to link it with."`
	Name      string        `json:"name"`
	Detail    string        `json:"detail,omitzero" doc:"Such as its address."`
}

// Search looks for a hotel at a provider, by default under its own name. At a paid one it costs a read.
func (s *Service) Search(ctx context.Context, actor account.Actor, hotelID ident.ID, providerName, name string) ([]HotelMatch, error) {
	h, err := s.Hotel(ctx, actor, hotelID)
	if err != nil {
		return nil, err
	}
	provider, err := providerNamed(providerName)
	if err != nil {
		return nil, err
	}
	if provider.Lookup == source.Typed {
		return nil, fault.New(fault.Invalid, "%s has no list of hotels; fill in its fields instead", provider.Title)
	}
	if name == "" {
		name = h.Name
	}
	if err := fault.CheckName("name", name); err != nil {
		return nil, err
	}
	var matches []HotelMatch
	err = s.request(ctx, &h.Hotel, provider, func(connection *source.Connection) error {
		listings, err := connection.Hotels(ctx, source.Search{Name: name, Country: h.Plan.Country})
		for _, listing := range listings {
			matches = append(matches, HotelMatch{listing.Hotel, listing.Name, listing.Detail})
		}
		return err
	})
	return matches, err
}
