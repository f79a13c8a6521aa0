//nolint:misspell // six languages
package vocab

import "testing"

func TestAHeadingIsKnownByAllItsWords(t *testing.T) {
	for role, headings := range map[Role][]string{
		Date:      {"Check-in", "stayDate", "Datum příjezdu", "Anreisedatum"},
		Hotel:     {"HotelID", "property_code", "Hotelnummer", "Nombre del hotel"},
		ReadAt:    {"fetched_at", "Abrufzeitpunkt", "Date du relevé"},
		Nights:    {"No. of nights", "LOS", "Aufenthaltsdauer"},
		MinNights: {"MLOS", "Min stay", "Mindestaufenthalt"},
		Total:     {"Grand total", "Cena celkem", "Amount due"},
		Board:     {"includes_breakfast", "Meal plan"},
		Ignore:    {"Original price", "Streichpreis"},
		"":        {"Room size", "Hotel chain", "Competitor price", "Price rank", "Name"},
	} {
		for _, heading := range headings {
			if got := Heading(heading); got != role {
				t.Errorf("%q: got %q, want %q", heading, got, role)
			}
		}
	}
}

func TestANameIsReadAsAChannelOrAsSomethingElse(t *testing.T) {
	for text, want := range map[string]Kind{
		"Brand.com":            OwnChannel,
		"Cena na Expedia":      KnownSeller,
		"Booking.com - Double": KnownSeller,
		"roomsy.travel":        Domain,
		"Grand Hotel Lido":     Lodging,
		"Aurora direct":        ProbablyOwn,
		"Booking vs direct":    Figure,
		"search.adults":        Unfamiliar,
	} {
		if got := ReadName(text).Kind; got != want {
			t.Errorf("%q: got kind %d, want %d", text, got, want)
		}
	}
}

func TestAMinimumStayIsReadOnlyWhereItIsSaid(t *testing.T) {
	for text, want := range map[string]int{
		"LOS2":            2,
		"MinLOS 3":        3,
		"Mín. 2 noches":   2,
		"2 night minimum": 2,
		"2 nights":        0,
		"Min. 2 guests":   0,
		"Max LOS 2":       0,
	} {
		if got := MinNightsIn(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestDaysOfTheWeekAreReadWhereTheLanguagesAgree(t *testing.T) {
	for text, want := range map[string]Weekdays{
		"Weekend": Weekend,
		"Fr, Sa":  Weekend,
		"pá–so":   Weekend,
		"So-Do":   Midweek,
		"Sun–Thu": Midweek,
		"so":      0,
		"Suite":   0,
	} {
		if got := WeekdaysOf(text); got != want {
			t.Errorf("%q: got %07b, want %07b", text, got, want)
		}
	}
}
