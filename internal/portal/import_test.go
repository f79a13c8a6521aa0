package portal_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func savedFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestImportAndExport(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	// Dates that may have the day or the month first, and a seller that nobody knows.
	report := func(day int) string {
		return fmt.Sprintf("Date,Demand,Brand.com,Booking.com,Zimmerfuchs\n%02d/04/%d,77%%,240,216.60,201\n%02d/04/%[2]d,81%%,250,<b>ask</b>,Sold out\n", day, h.Today.Time().Year()+1, day+1)
	}
	b.Open(signInLink(t, s, h.Actor.User))
	b.Open(s.URL + h.Path + "/import")
	b.Attach("Spreadsheets", savedFile(t, "rates.csv", report(1)))
	b.Click("Preview")
	b.See("Settle it under “Dates”.")
	b.Fill("Dates", "day-first")
	b.Click("Update preview")
	b.See("no room is named")
	b.See("“<b>ask</b>”")
	b.Fill("Zimmerfuchs", "Zimmerfuchs=seller")
	b.Click("Import 3 prices")
	b.See("read as Zimmerfuchs")
	b.Inspect("import-preview")
	b.Click("Import 5 prices")
	b.See("2 findings opened")
	b.Click("Go to the queue")
	b.See("Zimmerfuchs")

	other := h.NewHotel("Villa Brisa")
	b.Open(s.URL + "/import")
	b.Attach("Spreadsheets", savedFile(t, "aurora-2027-03-10.csv", report(5)), savedFile(t, "seaside.csv", report(7)))
	b.Click("Preview")
	b.See(`matches "seaside"`)
	b.Inspect("import-unmatched")
	b.Fill("seaside", "seaside="+other.ID.String())
	b.Click("Update preview")
	b.See("Your earlier corrections to this layout were used.")
	b.Click("Import 10 prices")
	b.See("4 findings opened")
	b.Inspect("import-result")
	b.Click("Import another file")
	b.Inspect("import-upload")
	servertest.Equal(t, "the second hotel's findings", len(other.Findings()), 2)

	b.Open(s.URL + h.Path + "/export")
	b.Inspect("export")
	c := signedIn(t, s, h.Actor.User)
	c.post(h.Path+"/export", "subject", "findings", "format", "csv").want(t, http.StatusOK, "Zimmerfuchs")
	c.post(h.Path+"/export", "subject", "findings", "from", "2030-01-02", "to", "2030-01-01").want(t, http.StatusUnprocessableEntity, "before the first night")
	night := fmt.Sprintf("%d-04-01", h.Today.Time().Year()+1)
	readings := c.post(h.Path+"/export", "subject", "readings", "format", "csv", "from", night, "to", night).want(t, http.StatusOK)
	servertest.Equal(t, "lines for one night", strings.Count(readings.body, "\n"), 4)
}
