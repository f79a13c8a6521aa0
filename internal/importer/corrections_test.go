package importer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestCorrectionsStayWithTheirHotelAndLayout(t *testing.T) {
	servertest.Run(t,
		correctionsHoldForTheHotelsNextFile,
		anotherHotelsFileIsReadWithoutThem,
		aGroupsFileKeepsCorrectionsOfItsOwn,
		correctionsOutlastAnAddedColumn,
		aChoiceOfSheetIsNotRemembered,
	)
}

const heading = "Date,Direct,Booking.com,Expedia\n"

// preview says how a file would be read: its first night, currency, guests and channels.
func preview(a *servertest.Account, path, content string) string {
	a.Server.T.Helper()
	first := servertest.Call[importer.Outcome](a, "POST", path+"&dryRun=true", content).Files[0].First

	var channels []string
	for _, reading := range first {
		channels = append(channels, string(reading.Channel))
	}
	slices.Sort(channels)
	return fmt.Sprintf("%s %s %d %s", first[0].Date, first[0].Currency, first[0].Occupancy, slices.Compact(channels))
}

func correctionsHoldForTheHotelsNextFile(t *testing.T, h *servertest.Hotel) {
	const next = heading + "05/06/2031,200,180,190\n"
	readAt := h.Server.Now().Add(-time.Hour)
	post(h, "remember=true&dateOrder=month-first&currency=USD&guests=1&columns=Expedia%3Dignore&year=2031&readAt="+
		readAt.String(), heading+"03/04,200,180,190\n")
	path := h.Path + "/imports?name=rates.csv"

	servertest.Equal(t, "the next file", preview(h.Account, path, next), "2031-05-06 USD 1 [booking direct]")
	servertest.Equal(t, "in a group's import", preview(h.Account, "/imports?name=aurora.csv", next),
		"2031-05-06 USD 1 [booking direct]")
	servertest.Equal(t, "with an option", preview(h.Account, path+"&dateOrder=day-first", next),
		"2031-06-05 USD 1 [booking direct]")
	servertest.Equal(t, "a file that speaks for itself",
		preview(h.Account, path, "Prices in GBP for 2 adults\n"+next), "2031-05-06 GBP 2 [booking direct]")

	inForce := post(h, "dryRun=true", next).Files[0].InForce
	servertest.Equal(t, "the options in force", fmt.Sprint(inForce.Currency, " ", inForce.Guests), "USD 1")
	servertest.Equal(t, "the read time in force", inForce.ReadAt, 0)

	wantRefusal(t, h.Account, path, heading+"05/06,200,180,190\n", 422, "no year")
	wantRefusal(t, h.Account, path+"&forget=true", next, 422, "ambiguous")
}

func anotherHotelsFileIsReadWithoutThem(t *testing.T, h *servertest.Hotel) {
	const content = heading + "2031-03-20,200,180,190\n"
	const asWritten = "2031-03-20 EUR 2 [booking direct expedia]"
	other := h.NewHotel("Villa Brisa")
	post(h, "remember=true&currency=GBP&columns=Expedia%3Dignore", content)

	servertest.Equal(t, "in its own import", preview(h.Account, other.Path+"/imports?name=a.csv", content), asWritten)
	servertest.Equal(t, "by its name", preview(h.Account, "/imports?name=villa+brisa.csv", content), asWritten)
	servertest.Equal(t, "by its title", preview(h.Account, "/imports?name=a.csv", "Villa Brisa\n"+content), asWritten)
}

func aGroupsFileKeepsCorrectionsOfItsOwn(t *testing.T, h *servertest.Hotel) {
	h.NewHotel("Villa Brisa")
	const one = "Hotel," + heading + "Aurora,2031-03-20,200,180,190\n"
	const both = one + "Seaside,2031-03-20,200,180,190\n"
	h.OK("POST", "/imports?remember=true&columns=Expedia%3Dignore&match=Seaside%3DVilla+Brisa", both)

	servertest.Equal(t, "the group's", preview(h.Account, "/imports?name=a.csv", both),
		"2031-03-20 EUR 2 [booking direct]")
	servertest.Equal(t, "one hotel's", preview(h.Account, "/imports?name=a.csv", one),
		"2031-03-20 EUR 2 [booking direct expedia]")
}

func correctionsOutlastAnAddedColumn(t *testing.T, h *servertest.Hotel) {
	post(h, "remember=true&dateOrder=month-first&columns=D%3Dignore", heading+"03/04/2031,200,180,190\n")

	wider := "Date,Direct,Booking.com,Agoda,Expedia\n05/06/2031,200,180,170,190\n"
	servertest.Equal(t, "the wider file", preview(h.Account, h.Path+"/imports?name=a.csv", wider),
		"2031-05-06 EUR 2 [agoda booking direct]")
}

func aChoiceOfSheetIsNotRemembered(t *testing.T, h *servertest.Hotel) {
	book := excelize.NewFile()
	for name, night := range map[string]string{"March": "2031-03-20", "April": "2031-04-20"} {
		_, err := book.NewSheet(name)
		must(t, err)
		must(t, book.SetSheetRow(name, "A1", new(strings.Split("Date,Direct,Agoda", ","))))
		must(t, book.SetSheetRow(name, "A2", &[]string{night, "200", "180"}))
	}
	content, err := book.WriteToBuffer()
	must(t, err)

	servertest.Equal(t, "readings of one sheet", post(h, "remember=true&sheet=March", content.String()).Readings, 2)
	servertest.Equal(t, "readings the next time", post(h, "dryRun=true", content.String()).Readings, 4)
}
