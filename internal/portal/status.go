package portal

import (
	"github.com/stayparity/stayparity/internal/status"
)

const statusPath = "/settings/status"

// Status adds the administrators' page of what is not set up or not working.
func (p *Portal) Status(service *status.Service) {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Status", Path: statusPath})

	p.page("GET "+statusPath, adminsOfAllHotels, func(req *request) error {
		items, err := service.Items(req.ctx, req.Actor, req.r.Host)
		if err != nil {
			return err
		}
		return req.render("status", items)
	})
}
