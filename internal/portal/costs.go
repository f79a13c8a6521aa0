package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

const costsPage = "/settings/costs"

type costsPageData struct {
	Costs   []finding.SellerCost
	Sellers []option
}

// Costs adds the page on which a hotel gives its own figures for what an undercut costs.
func (p *Portal) Costs(s FindingServices) {
	const path = "/hotels/{hotel}" + costsPage

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Costs", Path: costsPage})
	p.page("GET "+path, viewers, s.showCosts)
	p.form(path, members, s.saveCost, s.showCosts)
	p.form(path+"/remove", members, s.removeCost, s.showCosts)
}

func (s FindingServices) showCosts(req *request) error {
	costs, err := s.Findings.SellerCosts(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return err
	}
	seen, err := s.Reports.HotelSellers(req.ctx, *req.Hotel)
	if err != nil {
		return err
	}

	sellers := slices.Concat(seen, parity.KnownSellers())
	slices.Sort(sellers)
	return req.render("costs", costsPageData{Costs: costs, Sellers: sellerOptions(slices.Compact(sellers))})
}

func (s FindingServices) saveCost(req *request) error {
	cost := finding.SellerCost{
		Seller:     decodeField[parity.Channel](req, "ota"),
		Commission: req.percent("commissionPct"),
		LostBookings: parseField(req, "lostBookings", func(text string) (finding.Bookings, error) {
			return finding.ParseBookings(plainDecimal(text))
		}),
	}
	if req.fieldError != nil {
		return req.fieldError
	}

	hotels := []hotel.Hotel{*req.Hotel}
	if req.ticked("everywhere") {
		var err error
		if hotels, err = req.portal.Hotels.All(req.ctx, req.Actor); err != nil {
			return err
		}
	}

	for _, h := range hotels {
		if err := s.Findings.SetSellerCost(req.ctx, req.Actor, h.ID, cost); err != nil {
			return err
		}
	}
	return req.redirectWithNotice(req.At(costsPage), "The figures for %s are saved at %s.",
		cost.Seller.Name(), prose.Count(len(hotels), "hotel"))
}

func (s FindingServices) removeCost(req *request) error {
	channel := decodeField[parity.Channel](req, "ota")
	if err := s.Findings.RemoveSellerCost(req.ctx, req.Actor, req.Hotel.ID, channel); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(costsPage), "%s has no estimate now.", channel.Name())
}
