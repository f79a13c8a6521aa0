package layout

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// rolesOf is the role of each column of a CSV file's first table.
func rolesOf(t *testing.T, content string, hints Hints) (*Layout, []vocab.Role) {
	t.Helper()

	sheets, err := grid.Open(content, "")
	if err != nil {
		t.Fatal(err)
	}
	l, _ := NewFinder(hints).Find(&sheets[0], "")
	if l == nil {
		t.Fatal("no header was found")
	}

	var roles []vocab.Role
	for _, c := range l.Columns {
		roles = append(roles, c.Role)
	}
	return l, roles
}

func TestTheCellsDecideBetweenTheRolesOfAHeading(t *testing.T) {
	const header = "Date,Channel,Price,Occupancy,Taxes,Member rate\n"

	for row, want := range map[string][]vocab.Role{
		"2027-03-13,Direct,200,2,included,no": {vocab.Guests, vocab.Taxes, vocab.Audience},
		"2027-03-13,Direct,200,78,20.00,1":    {vocab.Ignore, vocab.TaxAmount, vocab.Audience},
		"2027-03-13,Direct,200,2,21%,180":     {vocab.Guests, vocab.Unknown, vocab.Price},
	} {
		if _, roles := rolesOf(t, header+row, Hints{}); !slices.Equal(roles[3:], want) {
			t.Errorf("%s: got %v, want %v", row, roles[3:], want)
		}
	}
}

func TestTheHeaderIsFoundUnderTitlesAndDetails(t *testing.T) {
	const content = "Rate report\nDate,2027-03-10\n\nDate,Direct,Agoda\n2027-03-13,200,180\n"

	if l, _ := rolesOf(t, content, Hints{}); l.Header.Number != 4 || l.Shape != DatesDown {
		t.Errorf("got row %d and the shape %s", l.Header.Number, l.Shape)
	}
}

func TestTheUsersRoleWinsByHeadingOrByLetter(t *testing.T) {
	hints := Hints{Roles: map[string]vocab.Role{"agoda": vocab.Ignore, "E": vocab.Room}}

	_, roles := rolesOf(t, "Date,Direct,Agoda,Expedia,Bundle\n2027-03-13,200,180,190,Spa\n", hints)

	if roles[2] != vocab.Ignore || roles[4] != vocab.Room {
		t.Errorf("got %v", roles)
	}
}

func TestAKnownHotelIsFoundOnlyWhereNoWordCouldMakeItAnother(t *testing.T) {
	finder := NewFinder(Hints{Hotels: []string{"Casa Brisa", "The Larches"}})

	for text, want := range map[string]string{
		"casa brisa":                       "Casa Brisa",
		"Rates for The Larches March 2027": "The Larches",
		"Casa Brisa Mar":                   "",
		"Casa Brisa Family":                "",
	} {
		if got := finder.KnownHotel(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
