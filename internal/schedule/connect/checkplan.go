package connect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on a plan.
const (
	MaxNightsAhead = 365
	MaxStayLengths = 4
)

// CheckArrival refuses a night that cannot be read on request.
func CheckArrival(arrival, today chrono.Date) error {
	if arrival < today || arrival > today+MaxNightsAhead {
		return fault.Field("stayDate", "must be from tonight to %d nights ahead", MaxNightsAhead)
	}
	return nil
}

// CheckPlan is which stays a hotel has read. It is stored as JSON.
type CheckPlan struct {
	NightsAhead int    `json:"nightsAhead"` // from tonight on
	PartySizes  []int  `json:"partySizes"`
	StayLengths []int  `json:"stayLengths"`      // in nights
	Country     string `json:"country,omitzero"` // to shop from on Google; empty to go by the hotel's
}

func defaultPlan() CheckPlan {
	return CheckPlan{NightsAhead: 90, PartySizes: []int{2}}.withDefaults()
}

// withDefaults fills in what a plan may leave out.
func (p CheckPlan) withDefaults() CheckPlan {
	if len(p.StayLengths) == 0 {
		p.StayLengths = []int{1}
	}
	return p
}

// clean gives the form to store, or names the first wrong field.
func (p CheckPlan) clean() (CheckPlan, error) {
	if p.NightsAhead < 1 || p.NightsAhead > MaxNightsAhead {
		return p, fault.Field("nightsAhead", "must be from 1 to %d", MaxNightsAhead)
	}

	p.PartySizes = slices.Compact(slices.Sorted(slices.Values(p.PartySizes)))
	if len(p.PartySizes) == 0 || p.PartySizes[0] < 1 || slices.Max(p.PartySizes) > parity.MaxGuests {
		return p, fault.Field("partySizes", "must list at least one number of guests, each from 1 to %d",
			parity.MaxGuests)
	}

	p.StayLengths = slices.Compact(slices.Sorted(slices.Values(p.withDefaults().StayLengths)))
	if len(p.StayLengths) > MaxStayLengths || p.StayLengths[0] < 1 || slices.Max(p.StayLengths) > parity.MaxNights {
		return p, fault.Field("stayLengths", "must list at most %d numbers of nights, each from 1 to %d",
			MaxStayLengths, parity.MaxNights)
	}

	if p.Country = strings.TrimSpace(p.Country); p.Country == "" {
		return p, nil
	}
	region, err := language.ParseRegion(p.Country)
	if err != nil || !region.Canonicalize().IsCountry() {
		return p, fault.Field("country", "must be a country's ISO 3166 code, such as DE")
	}
	p.Country = region.Canonicalize().String()
	return p, nil
}

// SetPlan changes which stays are read.
func (s *Service) SetPlan(ctx context.Context, actor account.Actor, hotelID ident.ID, typed CheckPlan) error {
	return s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, h hotel.Hotel) error {
		cleaned, err := typed.clean()
		if err != nil {
			return err
		}

		_, err = tx.Exec(ctx, h.Scope(),
			`UPDATE schedules SET plan = $1 WHERE hotel_id IN ($hotels)`, store.JSON(&cleaned))
		if err != nil {
			return fmt.Errorf("saving a hotel's plan: %w", err)
		}
		return nil
	})
}
