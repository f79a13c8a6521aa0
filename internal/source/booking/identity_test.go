package booking

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func TestAnotherHotelsPageIsRefusedByName(t *testing.T) {
	const (
		aurora    = "https://www.booking.com/hotel/cz/aurora.en-gb.html"
		canonical = `<link rel="canonical" href="https://www.booking.com/hotel/cz/`
	)
	tests := []struct {
		name      string
		head      string
		linkedURL string
		refusedAs string
	}{
		{
			name:      "a longer name is another hotel",
			head:      `<script>env = {b_hotel_name: 'Hotel Aurora Beach'}</script>`,
			refusedAs: "Hotel Aurora Beach",
		},
		{
			name:      "a name may hold escapes",
			head:      `<script>env = {b_hotel_name: 'L\'H\u00f4tel &amp; Spa'}</script>`,
			refusedAs: "L'Hôtel & Spa",
		},
		{
			name:      "the title names the hotel where no variable does",
			head:      `<title>Aurora Family, Prague (updated prices 2027)</title>`,
			refusedAs: "Aurora Family",
		},
		{
			name: "accents, case and the word hotel do not matter",
			head: `<title>AURÓRA, Prague (updated prices 2027)</title>`,
		},
		{
			name:      "the linked address overrules another name",
			head:      `<title>Aurora by the River</title>` + canonical + `aurora.cs.html">`,
			linkedURL: aurora,
		},
		{
			name:      "the linked address overrules the same name",
			head:      `<title>Hotel Aurora, Brno</title>` + canonical + `aurora-brno.html">`,
			linkedURL: aurora,
			refusedAs: "Hotel Aurora",
		},
		{
			name:      "an address alone names the hotel too",
			head:      canonical + `aurora-beach.html">`,
			refusedAs: "aurora beach",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			html := "<head>" + test.head + "</head>" + page(plain, "")
			saved, err := ReadSavedPage(strings.NewReader(html), parity.Stay{}, sourcetest.Asked.At)
			if err != nil {
				t.Fatal(err)
			}

			err = saved.CheckHotel(test.linkedURL, "Hotel Aurora")
			if (err != nil) != (test.refusedAs != "") || err != nil && !strings.Contains(err.Error(), test.refusedAs) {
				t.Errorf("got %v", err)
			}
		})
	}
}
