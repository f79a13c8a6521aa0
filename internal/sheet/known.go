package sheet

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
)

// Defaults is what the caller knows beside the file. Unlike an option, it counts only where the file is silent.
type Defaults struct {
	Guests int
	Hotel  string                      // its name, which its own column may bear
	Locale func(names []string) Locale // of the hotel that goes by these names; may be nil
}

// Locale is where a hotel is. Either field may be empty.
type Locale struct {
	Zone     *time.Location
	Currency money.Currency

	noted bool
}

// namesOf lists what may name a hotel, the likeliest first.
func (r *reader) namesOf(h *Hotel) []string {
	return slices.DeleteFunc([]string{r.Hotel, h.titleName, h.Name, r.fileName}, func(name string) bool { return name == "" })
}

func (r *reader) homeOf(h *Hotel) *Locale {
	if h.home != nil {
		return h.home
	}
	h.home = new(Locale)
	if r.known.Locale != nil {
		// Whether the file has other hotels is not known yet, so the hotel's own name goes first.
		if *h.home = r.known.Locale([]string{h.Name}); *h.home == (Locale{}) {
			*h.home = r.known.Locale(r.namesOf(h))
		}
	}
	if r.TimeZone != "" {
		h.home.Zone = r.zone
	}
	h.home.Zone = cmp.Or(h.home.Zone, r.zone)
	return h.home
}

// takesHomeCurrency reports that neither the price's sign nor any other on the sheet speaks against it.
func (t *table) takesHomeCurrency(shared cell.Sign) bool {
	against := func(sign cell.Sign) bool { return !sign.Allows(t.home.Currency) }
	if against(shared) || shared == "" && slices.ContainsFunc(t.surveyPrices(true).signs, against) {
		return false
	}
	if !t.home.noted {
		t.home.noted = true
		t.result.note("Prices that name no currency of their own were taken to be in %s.", t.home.Currency)
	}
	return true
}
