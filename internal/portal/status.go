package portal

import (
	"github.com/stayparity/stayparity/internal/status"
)

// Status adds the administrators' page of what is not set up or not working.
func (p *Portal) Status(service *status.Service) {
	const path = "/settings/status"
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Status", Path: path, Role: admins})

	p.page("GET "+path, admins, func(req *request) error {
		items, err := service.Items(req.ctx, req.Actor, req.r.Host)
		if err != nil {
			return err
		}
		return req.render("status", items)
	})
}
