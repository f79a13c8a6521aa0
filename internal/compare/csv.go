package compare

import (
	"io"

	"github.com/stayparity/stayparity/internal/sheet/export"
)

var csvHeadings = []string{
	"hotel", "ota", "stayDate", "occupancy", "trust", "currency", "directPriceMinor", "otaPriceMinor", "deltaPct",
	"nights",
}

// WriteCSV writes the findings, with the fields that they have in JSON. A CSV has no place for the rest of the
// report, so the caller shows WriteRemarks beside it.
func (r *Report) WriteCSV(to io.Writer) error {
	firstColumn := 1
	if r.hasSeveralHotels() {
		firstColumn = 0
	}

	table, err := export.NewPlainCSV(to, csvHeadings[firstColumn:]...)
	if err != nil {
		return err
	}

	for hotel, f := range r.Findings() {
		cells := []export.Cell{
			export.Text(printable(hotel)),
			export.Text(string(f.Seller)),
			export.Date(f.Stay.Date),
			export.Int(f.Stay.Occupancy),
			export.Text(f.Trust.String()),
			export.Text(string(f.Currency)),
			export.Int(int(f.DirectPrice)),
			export.Int(int(f.SellerPrice)),
			export.Percent(f.DeltaPct),
			export.Int(f.Stay.Nights),
		}
		if err := table.Row(cells[firstColumn:]...); err != nil {
			return err
		}
	}
	return table.Close()
}
