package importer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet"
)

// attempt is a file as read with one set of remembered corrections, or with none.
type attempt struct {
	remembered []remembered // of all the hotels that share the set
	inForce    Choices
	result     sheet.Result
	hotels     []*FileHotel
	parts      []part
	err        error
}

// maxAttempts bounds how many hotels' corrections are tried on a file that cannot be read without some.
const maxAttempts = 5

// understand reads a file with its own hotel's corrections. Whose those are may only show once the file is read,
// which in turn may need them. So it tries the likely ones, and keeps the first that fits the hotels it finds.
func (r *run) understand(f *readFile, file sheet.File, progress sheet.Progress) attempt {
	likely := r.likelyHotels(f.Name)
	file.Defaults.Hotels = r.hotels.names()
	file.Defaults.Encoding = usualCodePage(likely)
	if r.hotels.target != nil {
		file.Defaults.Hotel = r.hotels.target.Name
	}

	said := f.said
	if !said.Forget {
		said.Encoding = cmp.Or(said.Encoding, r.rememberedCodePage(likely))
	}

	plain := r.attempt(file, said, nil, progress)
	if plain.err != nil && !fault.Is(plain.err, fault.Invalid) {
		return plain
	}

	file.Defaults.Encoding = cmp.Or(said.Encoding, file.Defaults.Encoding)
	f.layout = layoutOf(file.Fingerprint(), plain.result.Tables)
	if said.Forget {
		return plain
	}

	if len(plain.parts) > 0 {
		likely = nil
		for _, p := range plain.parts {
			likely = append(likely, p.hotel)
		}
	}
	candidates := ofHotels(r.rememberedFor(f.layout), likely)

	best := plain
	for tried := 0; tried < maxAttempts && len(candidates) > 0; tried++ {
		set := candidates[0]
		corrected := r.attempt(file, said, set.sameAs(candidates), progress)
		candidates = slices.DeleteFunc(candidates, set.readsLike)

		switch {
		case corrected.err != nil && !fault.Is(corrected.err, fault.Invalid):
			return corrected
		case corrected.fits() && (corrected.err == nil || plain.err != nil):
			return corrected
		case corrected.err == nil:
			// They are another hotel's, or for a file of several hotels.
		case plain.err == nil:
			best.result.Notes = append(best.result.Notes,
				"The remembered corrections do not suit this file, and were not used: "+corrected.err.Error()+".")
		case len(likely) == 1:
			best = corrected // its refusal is the one that is still to be settled
		}
	}
	return best
}

// likelyHotels is whose a file may be, going by the import's hotel and the file's name.
func (r *run) likelyHotels(fileName string) []*hotel.Hotel {
	if r.hotels.target != nil {
		return []*hotel.Hotel{r.hotels.target}
	}
	if found := r.hotels.named(sheet.BareName(fileName)); len(found) > 0 {
		return found
	}
	return r.hotels.all
}

func ofHotels(list []remembered, hotels []*hotel.Hotel) []remembered {
	wanted := map[ident.ID]bool{}
	for _, h := range hotels {
		wanted[h.ID] = true
	}
	return slices.DeleteFunc(list, func(candidate remembered) bool { return !wanted[candidate.hotel] })
}

// fits reports that the corrections were made to a file like this one, of a hotel that it holds.
func (a attempt) fits() bool {
	return slices.ContainsFunc(a.remembered, func(candidate remembered) bool {
		holdsHotel := slices.ContainsFunc(a.parts, func(p part) bool { return p.hotel.ID == candidate.hotel })
		return holdsHotel && candidate.ofGroup == (len(a.hotels) > 1)
	})
}

func (r *run) attempt(file sheet.File, said Choices, set []remembered, progress sheet.Progress) attempt {
	a := attempt{remembered: set, inForce: said}
	if len(set) > 0 {
		a.inForce = said.over(set[0].Choices)
		file.Defaults.Guests = set[0].Choices.Guests
	}
	names := newMatcher(r.hotels, file.Name, a.inForce.Match)

	unknownHotel := false
	file.Defaults.Locale = func(namesInFile []string) sheet.Locale {
		found := names.match(namesInFile)
		unknownHotel = false
		switch {
		case names.target != nil:
			return correctionsOf(names.target, set).locale(names.target)
		case len(found.hotels) == 1:
			return correctionsOf(found.hotels[0], set).locale(found.hotels[0])
		case found.leftOut:
			return sheet.Locale{Currency: money.EUR} // any will do for prices that are left out
		default:
			unknownHotel = true
			return sheet.Locale{}
		}
	}

	a.result, a.err = file.Read(a.inForce.Options, r.now, progress)
	if a.err == nil {
		a.hotels, a.parts, a.err = names.assign(a.result.Hotels)
	}

	// Finding the hotel may settle the currency, and has to be done anyway. Any currency serves to learn the names.
	if problem, ok := errors.AsType[*sheet.Error](a.err); ok && problem.Option == sheet.OptionCurrency && unknownHotel {
		options := a.inForce.Options
		options.Currency = cmp.Or(money.Currency(cmp.Or(problem.Choices...)), money.EUR)
		if whole, err := file.Read(options, r.now, progress); err == nil {
			if hotels, parts, refusal := names.assign(whole.Hotels); refusal != nil {
				a.hotels = hotels
				a.parts = parts
				a.err = refusal
			}
		}
	}

	a.addDefaults(file.Defaults.Guests, names.target)
	return a
}

// addDefaults adds to the choices in force what was remembered for where a file is silent, so that a form shows it.
func (a *attempt) addDefaults(guests int, h *hotel.Hotel) {
	a.inForce.Guests = cmp.Or(a.inForce.Guests, guests)

	if len(a.parts) > 0 {
		h = a.parts[0].hotel
	}
	if h != nil {
		own := correctionsOf(h, a.remembered)
		a.inForce.Currency = cmp.Or(a.inForce.Currency, own.Currencies[h.Currency])
		a.inForce.TimeZone = cmp.Or(a.inForce.TimeZone, own.Zones[h.Timezone])
	}
}
