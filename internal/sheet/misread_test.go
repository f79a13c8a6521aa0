package sheet_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet"
)

// Each of these files is modelled on a public one that was once read wrongly, with no word of it.
func TestFilesAsOtherProgramsWriteThemGiveTheRightFindings(t *testing.T) {
	for _, c := range []struct {
		file     string
		currency money.Currency
		want     []string
	}{
		{file: "terms-ignored.csv", want: []string{"03-14 booking 160 152 confirmed"}},
		{file: "unknown-column.csv", want: []string{"03-12 booking 260 200 seen_once"}},
		{file: "tax-amount.csv", want: []string{"03-13 expedia 220 205 confirmed"}},
		{file: "hotels-merged.csv", want: []string{"03-12 booking 240 216 confirmed at 101"}},
		{file: "hotel-code-as-price.csv", want: []string{"04-16 expedia 140 126 confirmed"}},
		{file: "read-time.csv", want: []string{"03-12 booking 190 171 confirmed"}},
		{file: "unavailable.csv"},
		{file: "direct-only.csv"},
		{file: "two-nights.csv", want: []string{"03-12 expedia 3400 2900 confirmed"}},
		{file: "currency-sign.csv", currency: "INR", want: []string{"03-12 booking 4500 4200 seen_once"}},
		{file: "cdata.xlsx", want: []string{"03-12 booking 180 171 seen_once"}},
		{file: "root-parts.xlsx", want: []string{"03-12 booking 180 171 seen_once"}},
		{file: "value-and-inline-text.xlsx", currency: "EUR", want: []string{"05-15 booking 200 180 confirmed"}},
	} {
		t.Run("The findings of "+c.file+" are right", func(t *testing.T) {
			result, err := readSample(t, c.file, sheet.Options{Currency: c.currency})
			if err != nil {
				t.Fatal(err)
			}
			wantLines(t, describeFindings(t, result), c.want...)
		})
	}
}

func TestAReportOfCompetitorsWithAnOverviewIsRefusedAsSuch(t *testing.T) {
	result, err := readSample(t, "compset-overview.xlsx", sheet.Options{})

	wantParts(t, describeRefusal(t, result, err), []string{"competing hotels"})
}

func readSample(t *testing.T, name string, options sheet.Options) (sheet.Result, error) {
	t.Helper()

	content, err := os.ReadFile(filepath.Join("testdata", "misread", name))
	if err != nil {
		t.Fatal(err)
	}
	return sheet.File{Name: name, Content: string(content)}.Read(options, now, nil)
}
