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
	show := func(v *visit) error { return v.render("export", nil) }
	p.page("GET "+path, members, show)
	p.form(path, members, func(v *visit) (err error) {
		first, last, format := decoded[chrono.Date](v, "from"), decoded[chrono.Date](v, "to"), export.Format(v.text("format"))
		var download exports.Download
		switch {
		case v.mistake != nil:
			return v.mistake
		case v.text("subject") == "readings":
			download, err = service.Readings(v.ctx, v.Actor, v.Hotel.ID, first, last, format)
		case v.text("subject") == "findings":
			download, err = service.FindingsOf(v.ctx, v.Actor, v.Hotel.ID, finding.Filter{From: first, To: last}, format)
		default:
			return fault.New(fault.Invalid, "choose findings or readings")
		}
		if err == nil {
			service.Send(v.ctx, v.w, download)
		}
		return err
	}, show)
}
