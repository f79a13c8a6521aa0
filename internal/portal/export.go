package portal

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/report/exports"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

// Export adds the pages from which findings and readings are downloaded, for a hotel and for the group, and the
// download of a price list's template.
func (p *Portal) Export(service *exports.Service) {
	show := func(req *request) error { return req.render("export", nil) }
	download := func(req *request) error {
		d, err := chosenExport(req, service)
		if err == nil {
			service.Send(req.ctx, req.w, d)
		}
		return err
	}
	for _, path := range []string{"/export", "/hotels/{hotel}/export"} {
		p.page("GET "+path, viewers, show)
		p.form(path, viewers, download, show)
	}

	p.page("GET /hotels/{hotel}/price-list-template", viewers, func(req *request) error {
		d, err := service.PriceListTemplate(req.ctx, req.Actor, req.Hotel.ID, export.XLSX)
		if err == nil {
			service.Send(req.ctx, req.w, d)
		}
		return err
	})
}

func chosenExport(req *request, service *exports.Service) (exports.Download, error) {
	first := decodeField[chrono.Date](req, "from")
	last := decodeField[chrono.Date](req, "to")
	if req.fieldError != nil {
		return exports.Download{}, req.fieldError
	}

	format := export.Format(req.text("format"))
	filter := finding.Filter{From: first, To: last}
	switch subject := req.text("subject"); {
	case subject == "findings" && req.Hotel == nil:
		return service.AllFindings(req.ctx, req.Actor, filter, format)
	case subject == "findings":
		return service.FindingsOf(req.ctx, req.Actor, req.Hotel.ID, filter, format)
	case subject == "readings" && req.Hotel != nil:
		return service.Readings(req.ctx, req.Actor, req.Hotel.ID, first, last, format)
	default:
		return exports.Download{}, fault.New(fault.Invalid, "choose findings or readings")
	}
}
