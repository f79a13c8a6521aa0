package importer

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

func TestAFilesNameGivesItsTimeOnlyIfThatIsClearAndPast(t *testing.T) {
	const imported = "2027-03-20T09:30:00.000Z"
	importedAt := chrono.InstantOf(time.Date(2027, time.March, 20, 9, 30, 0, 0, time.UTC))
	prague, err := time.LoadLocation("Europe/Prague")
	if err != nil {
		t.Fatal(err)
	}

	for name, want := range map[string]string{
		"rates-2027-03-10.csv":             "2027-03-10T11:00:00.000Z",
		"shop_20270310 (2).xlsx":           "2027-03-10T11:00:00.000Z",
		"ceny 10.3.2027.csv":               "2027-03-10T11:00:00.000Z",
		"Rates 10 March 2027.csv":          "2027-03-10T11:00:00.000Z",
		"Mar 10, 2027.csv":                 "2027-03-10T11:00:00.000Z",
		"report 03-15-2027.csv":            "2027-03-15T11:00:00.000Z",
		"report_2027-03-10_0615.csv":       "2027-03-10T05:15:00.000Z",
		"report_2027-03-10_2030.csv":       "2027-03-10T19:30:00.000Z",
		"report_2027-03-20T06-15-00.csv":   "2027-03-20T05:15:00.000Z",
		"ceny 15.12.26.csv":                "2026-12-15T11:00:00.000Z",
		"rates_15122026.csv":               "2026-12-15T11:00:00.000Z",
		"rates_20122026.csv":               "2026-12-20T11:00:00.000Z",
		"rates_12152026.csv":               "2026-12-15T11:00:00.000Z",
		"rates_261215_0615.csv":            "2026-12-15T05:15:00.000Z",
		"rates 15Dec26.csv":                "2026-12-15T11:00:00.000Z",
		"rates 02-11-2027.csv":             "2027-02-11T11:00:00.000Z",
		"rates 03.12.26.csv":               imported,
		"rates 122026.csv":                 imported,
		"export 101112.csv":                imported,
		"15.12.26-20.12.26.csv":            imported,
		"rates.csv":                        imported,
		"rates-2027-03-20.csv":             imported,
		"rates-2027-04-01.csv":             imported,
		"rates 02-03-2027.csv":             imported,
		"rates-2027-02-30.csv":             imported,
		"March 2027.csv":                   imported,
		"2027-03-01 to 2027-05-31.csv":     imported,
		"report_2027-03-20_2359 draft.csv": imported,
	} {
		if got := timeInName(name, importedAt.Date(prague)).readTime(prague, importedAt).String(); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
