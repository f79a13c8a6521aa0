package siteminder

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/source"
)

// catalogueLife is how long a catalogue is kept. Loading one costs a request for each rate.
const catalogueLife = time.Hour

// catalogue is a property's rooms and rates. Quotes hold only their ids.
type catalogue struct {
	loadedAt chrono.Instant
	property property
	rooms    map[string]room
	rates    map[string]rate
}

type property struct {
	Currency    string   `json:"currencyIsoCode"`
	BookingPage string   `json:"bookingEngineUrl"`
	Policies    policies `json:"cancellationPenalties"`
}

// capacity is how many guests a room or a rate takes. Zero is no limit.
type capacity struct {
	MaxGuests source.Number `json:"maxOccupancy"`
	MaxAdults source.Number `json:"maxAdultOccupancy"`
}

func (c capacity) takes(adults int) bool {
	for _, limit := range []int{c.MaxGuests.Int(), c.MaxAdults.Int()} {
		if limit > 0 && adults > limit {
			return false
		}
	}
	return true
}

type room struct {
	capacity
	ID   string `json:"uuid"`
	Name string `json:"name"`
}

// rate is one room on one rate plan.
type rate struct {
	capacity
	ID            string   `json:"uuid"`
	PlanID        string   `json:"ratePlanUuid"`
	PromotionOnly bool     `json:"promotionOnly"`
	Breakfast     bool     `json:"breakfastIncluded"`
	Lunch         bool     `json:"lunchIncluded"`
	Dinner        bool     `json:"dinnerIncluded"`
	Policies      policies `json:"cancellationPenalties"`
}

func (c *connector) catalogue(ctx context.Context, propertyID string) (*catalogue, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if kept, ok := c.catalogues[propertyID]; ok && c.client.Now().Sub(kept.loadedAt) < catalogueLife {
		return kept, nil
	}

	loaded, err := c.loadCatalogue(ctx, propertyID)
	if err != nil {
		return nil, err
	}
	c.catalogues[propertyID] = loaded
	return loaded, nil
}

func (c *connector) forgetCatalogue(propertyID string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	delete(c.catalogues, propertyID)
}

func (c *connector) loadCatalogue(ctx context.Context, propertyID string) (*catalogue, error) {
	loaded := &catalogue{loadedAt: c.client.Now(), rooms: map[string]room{}, rates: map[string]rate{}}
	if err := c.fetch(ctx, propertyID, nil, &loaded.property); err != nil {
		return nil, err
	}

	rooms, err := fetchList[room](ctx, c, propertyID+"/room-types")
	if err != nil {
		return nil, err
	}
	for _, listed := range rooms {
		loaded.rooms[listed.ID] = listed
	}

	rates, err := fetchList[rate](ctx, c, propertyID+"/room-rates")
	if err != nil {
		return nil, err
	}
	for _, listed := range rates {
		// The list leaves out cancellation penalties.
		if !listed.PromotionOnly {
			if err := c.fetch(ctx, propertyID+"/room-rates/"+url.PathEscape(listed.ID), nil, &listed); err != nil {
				return nil, err
			}
		}
		loaded.rates[listed.ID] = listed
	}
	return loaded, nil
}

const (
	pageSize = 50 // the most that SiteMinder gives
	maxPages = 20
)

// fetchList accepts each of the names under which a list and its number of pages have been seen.
func fetchList[Item any](ctx context.Context, c *connector, path string) ([]Item, error) {
	var all []Item
	for page := 1; page <= maxPages; page++ {
		var reply struct {
			Results    []Item `json:"results"`
			Items      []Item `json:"items"`
			TotalPages int    `json:"totalPages"`
			Pagination struct {
				TotalPages int `json:"totalPages"`
			} `json:"pagination"`
		}
		parameters := url.Values{"page": {strconv.Itoa(page)}, "perPage": {strconv.Itoa(pageSize)}}
		if err := c.fetch(ctx, path, parameters, &reply); err != nil {
			return nil, err
		}

		all = slices.Concat(all, reply.Results, reply.Items)
		if page >= max(reply.TotalPages, reply.Pagination.TotalPages) {
			return all, nil
		}
	}
	return nil, source.Fail(source.BadReply, "it lists more than %d rooms or rates", maxPages*pageSize)
}
