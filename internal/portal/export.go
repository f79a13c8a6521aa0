package portal

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/report/exports"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

// Export adds the page from which a hotel's findings and readings are downloaded.
func (p *Portal) Export(service *exports.Service) {
	const path = "/hotels/{hotel}/export"
	show := func(req *request) error { return req.render("export", nil) }
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) (err error) {
		first, last, format := decodeField[chrono.Date](req, "from"), decodeField[chrono.Date](req, "to"), export.Format(req.text("format"))
		var download exports.Download
		switch {
		case req.fieldError != nil:
			return req.fieldError
		case req.text("subject") == "readings":
			download, err = service.Readings(req.ctx, req.Actor, req.Hotel.ID, first, last, format)
		case req.text("subject") == "findings":
			download, err = service.FindingsOf(req.ctx, req.Actor, req.Hotel.ID, finding.Filter{From: first, To: last}, format)
		default:
			return fault.New(fault.Invalid, "choose findings or readings")
		}
		if err == nil {
			service.Send(req.ctx, req.w, download)
		}
		return err
	}, show)
}
