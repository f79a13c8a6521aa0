package cell

import "testing"

var dates = []string{
	"2027-03-13", "2027/3/13", "13. 3. 2027", "13/03/27", "Sat, 13 March 2027", "March 13th, 2027", "Mar 13 2027",
	"13-Mar-27", "13. března 2027", "sábado, 13 de marzo de 2027", "Sa. 13. März 2027", "13 mars",
	"2027-03-13T23:30:00-05:00", "13.03.2027 0:00", "so 13.3.", "46459", "20270313", "1804939200",
	"Mar 13/27", "Mar-13-27", "March 13, 27", "Sat Mar 13 27", "mar 13/3", "mar 13-03-2027", "mar 2027-03-13",
}

func TestDatesAreReadAsPeopleAndProgramsWriteThem(t *testing.T) {
	for _, text := range dates {
		if m, ok := ParseDate(text); !ok || m.Date(DayFirst, 2027).String() != "2027-03-13" {
			t.Errorf("%q: got %+v, %t", text, m, ok)
		}
	}
}

func TestOtherTextsWithDigitsAreNoDates(t *testing.T) {
	for _, text := range []string{
		"March 2027", "30/02/2027", "13/13/2027", "Week 11", "06:15", "2 3", "LOS 2/3", "27-03-12",
		"22-24 March", "22/23 Mar", "March 22-24", "March 22nd – 24th", "March 22/23", "Mar 12-14 2027", "Mar 22-24",
	} {
		if m, ok := ParseMoment(text); ok {
			t.Errorf("%q was read as %+v", text, m)
		}
	}
}

func TestASeasonIsTwoDatesWithAnythingLikeADashBetween(t *testing.T) {
	for _, text := range []string{
		"2027-06-01 - 2027-08-31", "1.6.-31.8.2027", "High season (1 Jun – 31 Aug)", "01-06-2027 to 31-08-2027",
	} {
		s, ok := ParseSeason(text)
		first, last := s.First.Date(DayFirst, 2027), s.Last.Date(DayFirst, 2027)
		if !ok || first.String() != "2027-06-01" || last.String() != "2027-08-31" {
			t.Errorf("%q: got %s to %s, %t", text, first, last, ok)
		}
	}
}
