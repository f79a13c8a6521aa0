package mews

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// property is what a read needs to know of a hotel's set-up in Mews.
type property struct {
	configurationID string
	id              string
	currency        string
	zone            *time.Location
	bedrooms        map[string]string // names, by category id
	adultCategory   string            // empty if unknown
}

// forSleeping are the space types that are rooms. Mews also sells parking, bikes, cots and meeting rooms.
var forSleeping = []string{
	"Room", "Suite", "Apartment", "Villa", "Dorm", "Bed", "Site", "Tent", "CaravanOrRV", "UnequippedCampsite",
}

type configuration struct {
	ServiceID  string `json:"ServiceId"`
	Enterprise struct {
		ID         string `json:"Id"`
		Zone       string `json:"IanaTimeZoneIdentifier"`
		Currency   string `json:"DefaultCurrencyCode"`
		Language   string `json:"DefaultLanguageCode"`
		Categories []struct {
			ID        string `json:"Id"`
			Name      map[string]string
			SpaceType string
		}
	}
}

type ageCategory struct {
	ID             string `json:"Id"`
	ServiceID      string `json:"ServiceId"`
	Classification string
	IsDefault      bool
}

func parseConfiguration(body []byte, query source.Query) (*property, error) {
	var reply struct {
		Configurations []configuration
		AgeCategories  []ageCategory // undocumented, so it may be absent
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	if len(reply.Configurations) == 0 {
		return nil, source.Fail(source.HotelNotFound, "")
	}
	service, enterprise := reply.Configurations[0].ServiceID, reply.Configurations[0].Enterprise

	hotel := &property{
		configurationID: query.HotelID(),
		id:              enterprise.ID,
		currency:        enterprise.Currency,
		zone:            query.Zone,
		bedrooms:        map[string]string{},
		adultCategory:   cmp.Or(query.Hotel[ageCategoryField], adultCategory(reply.AgeCategories, service)),
	}
	if zone, err := time.LoadLocation(enterprise.Zone); err == nil && enterprise.Zone != "" {
		hotel.zone = zone
	}
	for _, category := range enterprise.Categories {
		if slices.Contains(forSleeping, category.SpaceType) {
			hotel.bedrooms[category.ID] = chooseName(category.Name, enterprise.Language)
		}
	}
	return hotel, nil
}

// adultCategory is the only category of adults, or else the default one: seniors are classified as adults too.
func adultCategory(categories []ageCategory, service string) string {
	var adults []string
	for _, category := range categories {
		ofOtherService := service != "" && category.ServiceID != "" && category.ServiceID != service
		if category.Classification != "Adult" || ofOtherService {
			continue
		}
		if category.IsDefault {
			return category.ID
		}
		adults = append(adults, category.ID)
	}

	if len(adults) == 1 {
		return adults[0]
	}
	return ""
}

// chooseName prefers English, and then the hotel's own language.
func chooseName(byLanguage map[string]string, hotelLanguage string) string {
	languages := append([]string{"en-US", "en-GB", hotelLanguage}, slices.Sorted(maps.Keys(byLanguage))...)
	for _, language := range languages {
		if name := byLanguage[language]; name != "" {
			return name
		}
	}
	return ""
}

// midnight is where Mews starts a day. UTC's midnight would be the night before, west of Greenwich.
func (p *property) midnight(date chrono.Date) time.Time {
	year, month, day := date.Time().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, p.zone).UTC()
}

var stayParameters = source.StayParameters{CheckIn: "mewsStart", CheckOut: "mewsEnd", Adults: "mewsAdultCount"}

func (p *property) link(stay parity.Stay) string {
	page := "https://app.mews.com/distributor/" + p.configurationID + "?currency=" + url.QueryEscape(p.currency)
	return stayParameters.Link(page, stay)
}
