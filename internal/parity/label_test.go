package parity

import "testing"

func TestLabelsMatchApartFromCaseAccentsAndPunctuation(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"Double Room with Sea View", "Double Room - Sea View"}, {"Dvoulůžkový pokoj", "DVOULUZKOVY POKOJ"},
			{"The Suite with a Bath and Terrace", "Suite, bath & terrace"},
			{"King's Room", "Kings"},
			{"Sea-view", "Seaview"},
			{"Double + Balcony", "Double with Balcony"},
			{"Double+Balcony", "Double (Balcony)"},
			{"The Room", "Room"},
			{"Größe", "GROSSE"},
		},
		false: {
			{"Double", "Double Deluxe"},
			{"Double with Balcony", "Double without Balcony"},
			{"Superior+", "Superior"},
			{"Superior + ", "Superior"},
			{"Superior+ Double", "Superior Double"},
			{"Family 1-2", "Family 12"},
			{"Bedroom", "Bed"},
			{"Room", ""},
			{"バス", "パス"},
		},
	} {
		for _, pair := range pairs {
			expect(t, pair[0]+" and "+pair[1], LabelKey(pair[0]) == LabelKey(pair[1]), want)
		}
	}
}
