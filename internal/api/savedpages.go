package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/source"
)

type savedPageInput struct {
	ByID
	Streamed
	SavedAt   string `query:"savedAt" required:"true" format:"date-time" doc:"When the browser showed the page."`
	Date      string `query:"stayDate" format:"date" doc:"By default what the page says."`
	Occupancy int    `query:"occupancy" minimum:"1" maximum:"10" doc:"By default what the page says."`
	HotelName string `query:"hotelName" doc:"The hotel's name on Booking.com, if that is another than here."`
}

func addSavedPageRoute(g group, schedules *schedule.Service) {
	op := g.operation(route{
		pattern: "POST /hotels/{id}/saved-pages",
		id:      "uploadSavedPage",
		summary: "Hand in a saved Booking.com page",
	})
	op.Description = "The hotel's page for one stay, as HTML of up to 16 MiB. " +
		"If it is under 30 minutes old, a linked booking engine is read with it. " +
		"The page of another hotel is refused."

	type reply struct{ Body CheckRun }
	register(g, op, func(ctx context.Context, actor account.Actor, in *savedPageInput) (*reply, error) {
		page := schedule.SavedPage{Stay: parity.Stay{Occupancy: in.Occupancy}, HotelName: in.HotelName}
		if err := page.SavedAt.UnmarshalText([]byte(in.SavedAt)); err != nil {
			return nil, fault.Field("savedAt", "%v", err)
		}
		if err := page.Stay.Date.UnmarshalText([]byte(in.Date)); err != nil && in.Date != "" {
			return nil, fault.Field("stayDate", "%v", err)
		}

		var run schedule.Run
		err := g.receive(ctx, in.Streamed, source.MaxReply, func(body io.Reader) (err error) {
			page.HTML = body
			run, err = schedules.UploadPage(ctx, actor, in.ID, page)
			return err
		})
		return &reply{Body: showRun(&run)}, err
	})

	g.huma.OpenAPI().Paths[op.Path].Post.RequestBody = &huma.RequestBody{
		Required: true,
		Content:  map[string]*huma.MediaType{"text/html": {Schema: &huma.Schema{Type: huma.TypeString}}},
	}
}
