package portal

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
)

// memoryPerPageByte allows for a parsed page taking many times its size.
const memoryPerPageByte = 20

func showSavedPageForm(req *request) error { return req.render("savedpage", nil) }

func (c checkPages) uploadSavedPage(req *request) error {
	saved := schedule.SavedPage{
		SavedAt:   req.pageSavedAt(),
		Stay:      parity.Stay{Date: decodeField[chrono.Date](req, "stayDate"), Occupancy: req.number("occupancy")},
		HotelName: req.text("hotelName"),
	}
	if req.fieldError != nil {
		return req.fieldError
	}

	page, header, err := req.r.FormFile("page")
	if err != nil {
		return fault.Field("page", "choose the page that you saved")
	}
	defer page.Close()

	release, err := req.portal.Memory.Reserve(req.ctx, header.Size*memoryPerPageByte)
	if err != nil {
		return err
	}
	defer release()

	saved.HTML = page
	run, err := c.schedules.UploadPage(req.ctx, req.Actor, req.Hotel.ID, saved)
	if err != nil {
		return err
	}
	return req.redirect("/checks/" + run.ID.String())
}

// pageSavedAt is the file's own time, which the script sends unless the user has typed another.
func (req *request) pageSavedAt() chrono.Instant {
	if modifiedAt := decodeField[chrono.Instant](req, "modifiedAt"); modifiedAt != 0 {
		return modifiedAt
	}

	return req.localTime("savedAt")
}
