package importer

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
	"github.com/stayparity/stayparity/internal/store"
)

// directory finds the hotels that an actor reaches by the names that files give them. It knows the names of the
// account's other hotels too, but only to keep their prices from the actor's.
type directory struct {
	all    []*hotel.Hotel // that the actor reaches
	others []*hotel.Hotel
	target *hotel.Hotel // that the import is for, if it is for one
	scope  store.Scope  // the target, or else all

	byWholeName map[string][]*hotel.Hotel // and by id
	byShortName map[string][]*hotel.Hotel
}

func (s *Service) loadDirectory(ctx context.Context, actor account.Actor, target ident.ID) (*directory, error) {
	hotels, err := hotel.All(ctx, s.DB, store.AccountScope(actor.Account))
	if err != nil {
		return nil, fmt.Errorf("loading the hotels to import into: %w", err)
	}

	d := &directory{
		scope:       actor.Scope(),
		byWholeName: map[string][]*hotel.Hotel{},
		byShortName: map[string][]*hotel.Hotel{},
	}
	for i := range hotels {
		h := &hotels[i]
		d.add(h)
		if !actor.Scope().Reaches(h.Account, h.ID) {
			d.others = append(d.others, h)
			continue
		}

		d.all = append(d.all, h)
		if h.ID == target {
			d.target, d.scope = h, h.Scope()
		}
	}

	if target != 0 && d.target == nil {
		return nil, fault.Missing("hotel")
	}
	return d, actor.Require(account.Poster)
}

func (d *directory) add(h *hotel.Hotel) {
	const longestSheetName = 31 // Excel cuts a longer one short

	addUnder := func(index map[string][]*hotel.Hotel, key string) {
		if key != "" && !slices.Contains(index[key], h) {
			index[key] = append(index[key], h)
		}
	}

	addUnder(d.byWholeName, h.ID.String())
	addUnder(d.byWholeName, vocab.Key(h.Name))
	addUnder(d.byShortName, shortName(h.Name))
	addUnder(d.byShortName, vocab.Key(fmt.Sprintf("%.*s", longestSheetName, h.Name)))
}

func (d *directory) names() []string {
	var names []string
	for _, h := range slices.Concat(d.all, d.others) {
		names = append(names, h.Name)
	}
	return names
}

// named lists the actor's hotels that a name may stand for.
func (d *directory) named(name string) []*hotel.Hotel { return d.reached(d.anyNamed(name)) }

func (d *directory) reached(hotels []*hotel.Hotel) []*hotel.Hotel {
	return slices.DeleteFunc(slices.Clone(hotels), func(h *hotel.Hotel) bool { return slices.Contains(d.others, h) })
}

// anyNamed is named among all the account's hotels. Words are dropped only if no hotel has the whole name.
func (d *directory) anyNamed(name string) []*hotel.Hotel {
	if found := d.byWholeName[vocab.Key(name)]; found != nil {
		return found
	}
	if found := d.byWholeName[vocab.Key(datesAndCopyNumber.ReplaceAllString(name, " "))]; found != nil {
		return found
	}
	if found := d.byShortName[vocab.Key(name)]; found != nil {
		return found
	}
	return d.byShortName[shortName(name)]
}

// mention is a hotel's name within a longer text, as in "Hotel Linden, spring".
type mention struct {
	hotels  []*hotel.Hotel // that bear the name
	isWhole bool           // it has all the words of some hotel's name
}

// mentions finds the names in a text, leaving out any that is only a part of a longer one there.
func (d *directory) mentions(text string) []mention {
	var found []mention
	words, coveredTo := vocab.Words(text), 0

	for start := range words {
		hotels, length, isWhole := d.longestNameAtStart(words[start:])
		if hotels == nil {
			continue
		}

		if start+length > coveredTo {
			found = append(found, mention{hotels: hotels})
			coveredTo = start + length
		}
		if isWhole {
			found[len(found)-1].isWhole = true
		}
	}
	return found
}

// longestNameAtStart also reports whether the words start with any whole name, be it a shorter one.
func (d *directory) longestNameAtStart(words []string) (hotels []*hotel.Hotel, length int, isWhole bool) {
	const longestName = 12 // in words

	for i := range min(len(words), longestName) {
		key := strings.Join(words[:i+1], "")
		if found := d.byWholeName[key]; found != nil {
			hotels, length, isWhole = found, i+1, true
		} else if found := d.byShortName[key]; found != nil {
			hotels, length = found, i+1
		}
	}
	return hotels, length, isWhole
}

// mentioned lists the hotels that a text names. A shortened name, such as "March" for Hotel March, is too little
// by itself, but beside a whole one it leaves a doubt.
func (d *directory) mentioned(text string) []*hotel.Hotel {
	mentions := d.mentions(text)
	if !slices.ContainsFunc(mentions, func(m mention) bool { return m.isWhole }) {
		return nil
	}

	var hotels []*hotel.Hotel
	for _, m := range mentions {
		hotels = withHotels(hotels, m.hotels)
	}
	return hotels
}

// withHotels adds those that the list lacks.
func withHotels(list, more []*hotel.Hotel) []*hotel.Hotel {
	for _, h := range more {
		if !slices.Contains(list, h) {
			list = append(list, h)
		}
	}
	return list
}

var (
	datesAndCopyNumber = regexp.MustCompile(
		`20\d\d([-_. ]?\d\d){1,2}([-_T ]\d\d([-_.:h]?\d\d){1,2})?|\d\d?[-_.]\d\d?[-_.]20\d\d|\(\d+\)$`)

	// fillerWords stand around a hotel's name in a file's.
	fillerWords = []string{
		"hotel", "report", "export", "parity", "readings", "shop", "list", "to", "from", "until",
		"rate", "rates", "price", "prices", "ceny", "cenik", "precios", "tarifas", "preise", "raten", "prix", "tarifs",
		"prezzi", "tariffe",
	}
)

// shortName is what tells one hotel from another in a name such as "aurora-rates-2027-03-10".
func shortName(name string) string {
	words := vocab.Words(datesAndCopyNumber.ReplaceAllString(name, " "))
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillerWords, word) })
	return strings.Join(words, "")
}

// FindHotel takes an id or a name.
func (s *Service) FindHotel(ctx context.Context, actor account.Actor, name string) (ident.ID, error) {
	d, err := s.loadDirectory(ctx, actor, 0)
	if err != nil {
		return 0, err
	}

	switch found := d.named(name); len(found) {
	case 0:
		return 0, fault.Field("hotel", "the account has no hotel %.80q", name)
	case 1:
		return found[0].ID, nil
	default:
		return 0, fault.Field("hotel", "several hotels are named %.80q; give the id", name)
	}
}
