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
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
	"github.com/stayparity/stayparity/internal/store"
)

// directory finds an account's hotels by the names that files give them.
type directory struct {
	only   *hotel.Hotel              // that the import is for, if it is for one
	byName map[string][]*hotel.Hotel // by id and by nameKeys
}

func (s *Service) loadDirectory(ctx context.Context, actor account.Actor, only ident.ID) (*directory, error) {
	hotels, err := hotel.Table.All(ctx, s.DB, store.Unscoped, `WHERE account_id = $1`, actor.Account)
	if err != nil {
		return nil, err
	}
	d := &directory{byName: map[string][]*hotel.Hotel{}}
	for i := range hotels {
		h := &hotels[i]
		if h.ID == only {
			d.only = h
		}
		keys := nameKeys(h.Name)
		keys = append(keys, exact+h.ID.String())
		if name := []rune(h.Name); len(name) > maxSheetName {
			keys = append(keys, loose+vocab.Key(string(name[:maxSheetName])))
		}
		for _, key := range keys {
			if !slices.Contains(d.byName[key], h) {
				d.byName[key] = append(d.byName[key], h)
			}
		}
	}
	if only != 0 && d.only == nil {
		return nil, fault.Missing("hotel")
	}
	return d, actor.Require(account.Poster)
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
	}
	return 0, fault.Field("hotel", "several hotels are named %.80q; give the id", name)
}

const (
	exact, loose = "=", "~"
	maxSheetName = 31 // Excel cuts a longer one short
)

var (
	dateInName = regexp.MustCompile(`20\d\d([-_. ]?\d\d){1,2}|\d\d?[-_.]\d\d?[-_.]20\d\d|\(\d+\)$`)
	fillers    = []string{"hotel", "report", "export", "parity", "readings", "shop"}
)

// nameKeys is a name apart from case, accents and punctuation, and then also apart from what stands around
// it in "aurora-rates-2027-03-10".
func nameKeys(name string) []string {
	telling := slices.DeleteFunc(vocab.Words(dateInName.ReplaceAllString(name, " ")), func(word string) bool {
		return slices.Contains(fillers, word) || vocab.Heading(word) == vocab.Price && word != "bar"
	})
	keys := []string{exact + vocab.Key(name), loose + strings.Join(telling, ""), loose + vocab.Key(name)}
	return slices.DeleteFunc(keys, func(key string) bool { return len(key) == 1 })
}

func (d *directory) named(name string) []*hotel.Hotel {
	for _, key := range nameKeys(name) {
		if found := d.byName[key]; found != nil {
			return found
		}
	}
	return nil
}

// matcher is a directory with what a user has said of one file's names.
type matcher struct {
	*directory
	said map[string]string // by vocab.Key
}

func (d *directory) with(said map[string]string) matcher {
	m := matcher{d, map[string]string{}}
	for name, target := range said {
		m.said[vocab.Key(name)] = target
	}
	return m
}

// match lists the hotels that a file's names for one of its hotels could mean. Only a list of one is a match.
func (m matcher) match(names []string) (found []*hotel.Hotel, skip bool) {
	for _, name := range names {
		if target, said := m.said[vocab.Key(name)]; said {
			return m.named(target), target == LeaveOut
		}
	}
	for _, name := range names {
		for _, h := range m.named(name) {
			if !slices.Contains(found, h) {
				found = append(found, h)
			}
		}
	}
	return found, false
}

// assign gives each of a file's hotels to one of the account's, or names those for which it cannot.
func (m matcher) assign(f *readFile, hotels []*sheet.Hotel) error {
	var unmatched []string
	f.Hotels, f.parts = nil, nil
	partOf := map[ident.ID]*part{}
	for _, named := range hotels {
		found, skip := m.match(named.Names())
		if m.only != nil && len(hotels) == 1 && !skip {
			if len(found) == 1 && found[0] != m.only {
				f.Notes = append(f.Notes, fmt.Sprintf("The file seems to be for %s, but is taken for %s.", found[0].Name, m.only.Name))
			}
			found = []*hotel.Hotel{m.only}
		}
		shown := &FileHotel{Named: named.Name, LeftOut: skip}
		switch f.Hotels = append(f.Hotels, shown); {
		case skip:
		case len(found) != 1 || m.only != nil && found[0] != m.only:
			unmatched = append(unmatched, named.Name)
		case partOf[found[0].ID] != nil:
			shown.ID, shown.Name = found[0].ID, found[0].Name
			partOf[shown.ID].readings.Join(named)
		default:
			shown.ID, shown.Name = found[0].ID, found[0].Name
			partOf[shown.ID] = &part{FileHotel: shown, hotel: found[0], readings: named}
			f.parts = append(f.parts, partOf[shown.ID])
		}
	}
	return m.refuse(unmatched)
}

func (m matcher) refuse(unmatched []string) error {
	if len(unmatched) == 0 {
		return nil
	}
	const listed = 20
	var quoted []string
	for _, name := range unmatched[:min(len(unmatched), listed)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	names := strings.Join(quoted, ", ")
	if len(unmatched) > listed {
		names += fmt.Sprintf(" and %d more", len(unmatched)-listed)
	}
	problem := &sheet.Error{Option: OptionMatch, Choices: []string{unmatched[0] + "=HOTEL", unmatched[0] + "=" + LeaveOut}}
	switch {
	case m.only != nil:
		problem.Message = "the file holds other hotels than " + m.only.Name + ": " + names
	case unmatched[0] == "":
		return &sheet.Error{Message: "nothing in the file names its hotel; choose the hotel, or give the file a Hotel column"}
	default:
		problem.Message = "no hotel of the account, or more than one, matches " + names
	}
	return problem
}
