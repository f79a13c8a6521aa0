package importer_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

var must = servertest.Must

// report has a night for each of Booking.com's prices, against the hotel's 200. The first is two days ahead.
func report(h *servertest.Hotel, prices ...string) string {
	var text strings.Builder
	text.WriteString("Date,Room,Direct,Booking.com\n")
	for i, price := range prices {
		fmt.Fprintf(&text, "%s,Double,200,%s\n", h.Today+chrono.Date(i+2), price)
	}
	return text.String()
}

func file(name, content string) importer.File {
	return importer.File{
		Name: name,
		Size: int64(len(content)),
		Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil },
	}
}

// load imports files into the hotel.
func load(t *testing.T, h *servertest.Hotel, files ...importer.File) importer.Outcome {
	t.Helper()
	outcome, err := h.Server.Imports.Import(t.Context(), h.Actor, importer.Request{Hotel: h.ID, Files: files})
	must(t, err)
	return outcome
}

// post imports a file into the hotel through the API.
func post(h *servertest.Hotel, query, content string) importer.Outcome {
	h.Server.T.Helper()
	return servertest.Call[importer.Outcome](h.Account, "POST", h.Path+"/imports?"+query, content)
}

func wantRefusal(t *testing.T, a *servertest.Account, path, content string, status int, cause string) {
	t.Helper()
	got, reply := a.Do("POST", path, content)
	if got != status || !strings.Contains(string(reply), cause) {
		t.Errorf("%s: want %d with %q, got %d %s", path, status, cause, got, reply)
	}
}

// undercuts lists the open findings in order, each as its days ahead, seller, price and trust.
func undercuts(h *servertest.Hotel) []string {
	var open []string
	for _, f := range h.Findings() {
		if f.Status == parity.Open {
			open = append(open, fmt.Sprintf("+%d %s %d %s", f.Date-h.Today, f.Seller, f.SellerPrice, f.Trust))
		}
	}
	slices.Sort(open)
	return open
}

func newHotelIn(h *servertest.Hotel, details hotel.Details) hotel.Hotel {
	return servertest.Call[hotel.Hotel](h.Account, "POST", "/hotels", details)
}
