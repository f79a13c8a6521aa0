package sheet_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/sheet"
)

func TestPricesTakeTheirTimeFromTheOptionsAColumnOrATitle(t *testing.T) {
	const table = "Date,Direct,Booking\n2027-03-13,€200,€180\n"

	for _, c := range []struct {
		name      string
		content   string
		options   sheet.Options
		want      string
		fromSheet bool
	}{
		{
			name:    "A sheet with no time is read now",
			content: table,
			want:    "2027-03-10T12:00:00.000Z",
		},
		{
			name:      "A title's time is in the zone given",
			content:   "Updated,10/03 06:15\n" + table,
			options:   sheet.Options{TimeZone: "Europe/Prague"},
			want:      "2027-03-10T05:15:00.000Z",
			fromSheet: true,
		},
		{
			name:      "A title's time may be in words",
			content:   "Stand: 9. März 2027 um 18:30\n" + table,
			want:      "2027-03-09T18:30:00.000Z",
			fromSheet: true,
		},
		{
			name:    "The date after a report's name may be a night, and is not used",
			content: "Rate check 2027-03-01\n" + table,
			want:    "2027-03-10T12:00:00.000Z",
		},
		{
			name:    "A title's time that has not come is not used",
			content: "Updated,11/03 06:15\n" + table,
			want:    "2027-03-10T12:00:00.000Z",
		},
		{
			name:    "The option wins over a title",
			content: "Updated,10/03 06:15\n" + table,
			options: sheet.Options{ReadAt: now - 1000},
			want:    "2027-03-10T11:59:59.000Z",
		},
		{
			name:      "A column's date is in the order that puts it before the night",
			content:   "Shopped at,Date,Direct\n09/03/2027 2:05 PM,2027-03-13,€200\n",
			want:      "2027-03-09T14:05:00.000Z",
			fromSheet: true,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := read(c.content, c.options)
			if err != nil {
				t.Fatal(err)
			}

			got, fromSheet := result.Hotels[0].Readings()[0].ReadAt, result.Tables[0].ReadAtFromSheet
			if got.String() != c.want || fromSheet != c.fromSheet {
				t.Errorf("read at %s, from the sheet %t", got, fromSheet)
			}
		})
	}
}
