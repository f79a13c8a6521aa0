package portal

import (
	"github.com/stayparity/stayparity/internal/account"
)

const regionsPath = "/settings/regions"

func (p *Portal) regions() {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Regions", Path: regionsPath})
	p.page("GET "+regionsPath, viewers, p.showRegions)
	p.form(regionsPath, adminsOfAllHotels, p.createRegion, p.showRegions)

	p.page("GET "+regionsPath+"/{region}", adminsOfAllHotels, p.showRegion)
	p.form(regionsPath+"/{region}", adminsOfAllHotels, p.changeRegion, p.showRegion)
	p.form(regionsPath+"/{region}/delete", adminsOfAllHotels, p.deleteRegion, p.showRegion)
}

type regionsPage struct {
	Regions   []regionRow
	Hotels    []checkbox // for a new region
	MayChange bool
}

type regionRow struct {
	account.Region
	HotelNames string
}

func (p *Portal) showRegions(req *request) error {
	regions, err := p.Accounts.Regions(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	choices, err := p.selectionChoices(req)
	if err != nil {
		return err
	}

	page := regionsPage{
		Hotels:    hotelCheckboxes(choices.Hotels, req.postedIDs("hotelIds")),
		MayChange: req.Actor.RequireAllHotels(account.Admin) == nil,
	}
	for _, region := range regions {
		names := choices.Names(account.Selection{Hotels: region.Hotels})
		page.Regions = append(page.Regions, regionRow{Region: region, HotelNames: names})
	}
	return req.render("regions", page)
}

type regionPage struct {
	Region account.Region
	Hotels []checkbox
}

func (p *Portal) showRegion(req *request) error {
	region, err := p.Accounts.Region(req.ctx, req.Actor, req.pathID("region"))
	if err != nil {
		return err
	}
	hotels, err := p.Hotels.All(req.ctx, req.Actor)
	if err != nil {
		return err
	}

	ticked := region.Hotels
	if req.r.PostForm.Has("name") {
		ticked = req.postedIDs("hotelIds")
	}
	return req.render("region", regionPage{Region: region, Hotels: hotelCheckboxes(hotels, ticked)})
}

func postedRegion(req *request) account.RegionDetails {
	return account.RegionDetails{Name: req.text("name"), Hotels: req.postedIDs("hotelIds")}
}

func (p *Portal) createRegion(req *request) error {
	if _, err := p.Accounts.CreateRegion(req.ctx, req.Actor, postedRegion(req)); err != nil {
		return err
	}
	return req.redirectWithNotice(regionsPath, "The region is added.")
}

func (p *Portal) changeRegion(req *request) error {
	if _, err := p.Accounts.ChangeRegion(req.ctx, req.Actor, req.pathID("region"), postedRegion(req)); err != nil {
		return err
	}
	return req.redirectWithNotice(regionsPath, "The region is saved.")
}

func (p *Portal) deleteRegion(req *request) error {
	if err := p.Accounts.DeleteRegion(req.ctx, req.Actor, req.pathID("region")); err != nil {
		return err
	}
	return req.redirectWithNotice(regionsPath, "The region is deleted. Its hotels stay.")
}
