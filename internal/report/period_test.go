package report_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestThePeriodBeforeIsAsLongOrAsManyWholeMonths(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{from: "2028-03-01", to: "2028-03-31", want: "2028-02-01 2028-02-29"},
		{from: "2027-01-01", to: "2027-03-31", want: "2026-10-01 2026-12-31"},
		{from: "2027-03-02", to: "2027-03-08", want: "2027-02-23 2027-03-01"},
		{from: "2027-03-01", to: "2027-03-01", want: "2027-02-28 2027-02-28"},
	} {
		period, err := report.ParsePeriod(c.from, c.to)
		servertest.Must(t, err)

		before := period.Before()
		servertest.Equal(t, "before "+period.String(), before.From.String()+" "+before.To.String(), c.want)
	}
}
