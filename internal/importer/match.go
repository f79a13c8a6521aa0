package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// matcher is a directory with what a user has said of one file's names.
type matcher struct {
	*directory
	said map[string]string // by vocab.Key
}

func newMatcher(d *directory, said map[string]string) matcher {
	m := matcher{directory: d, said: map[string]string{}}
	for name, target := range said {
		m.said[vocab.Key(name)] = target
	}
	return m
}

// match is what the names that a file has for one of its hotels could mean.
type match struct {
	hotels  []*hotel.Hotel // only a list of one is a match
	leftOut bool
	chosen  bool // the user has said so
}

func (m matcher) match(names []string) match {
	for _, name := range names {
		target, said := m.said[vocab.Key(name)]
		if said && target == LeaveOut {
			return match{leftOut: true, chosen: true}
		}
		if said {
			return match{hotels: m.named(target), chosen: true}
		}
	}

	var found match
	for _, name := range names {
		for _, h := range m.named(name) {
			if !slices.Contains(found.hotels, h) {
				found.hotels = append(found.hotels, h)
			}
		}
	}
	return found
}

// part is what a file has under one hotel's name.
type part struct {
	shown    *FileHotel
	hotel    *hotel.Hotel
	readings *sheet.Hotel
}

// assign gives each of a file's hotels to one of the account's. If it cannot, it still says how far it got.
func (m matcher) assign(inFile []*sheet.Hotel) (shown []*FileHotel, parts []part, err error) {
	var unmatched []string
	for _, named := range inFile {
		found := m.match(named.Names())
		entry := &FileHotel{Named: named.Name, LeftOut: found.leftOut}
		shown = append(shown, entry)
		if found.leftOut {
			continue
		}

		if m.target != nil && len(inFile) == 1 && !found.chosen {
			if name, other := m.otherHotelIn(named.Names()); other != nil {
				entry.Named = name
				return shown, nil, m.refuseOtherHotel(name, other)
			}
			found.hotels = []*hotel.Hotel{m.target}
		}

		if len(found.hotels) != 1 || m.target != nil && found.hotels[0] != m.target {
			entry.Missing = m.target == nil && len(found.hotels) == 0 && named.Name != ""
			unmatched = append(unmatched, named.Name)
			continue
		}

		entry.ID, entry.Name = found.hotels[0].ID, found.hotels[0].Name
		parts = append(parts, part{shown: entry, hotel: found.hotels[0], readings: named})
	}

	if len(unmatched) > 0 {
		return shown, parts, m.refuseUnmatched(unmatched)
	}
	return shown, parts, nil
}

// otherHotelIn finds a name that is not the target's, but that of another of the account's hotels.
func (m matcher) otherHotelIn(names []string) (string, *hotel.Hotel) {
	for _, name := range names {
		found := m.anyNamed(name)
		if len(found) == 0 {
			found = m.mentioned(name)
		}
		if len(found) > 0 && !slices.Contains(found, m.target) {
			return name, found[0]
		}
	}
	return "", nil
}

func (m matcher) refuseOtherHotel(name string, other *hotel.Hotel) error {
	otherName := other.Name
	if slices.Contains(m.others, other) {
		otherName = "another hotel"
	}

	return &sheet.Error{
		Message: fmt.Sprintf("the file is for %s, going by the name %.60q, and not for %s",
			otherName, name, m.target.Name),
		Option:  OptionMatch,
		Choices: []string{name + "=" + m.target.ID.String()},
	}
}

func (m matcher) refuseUnmatched(names []string) error {
	problem := &sheet.Error{
		Option:  OptionMatch,
		Choices: []string{names[0] + "=HOTEL", names[0] + "=" + LeaveOut},
	}
	switch {
	case m.target != nil:
		problem.Message = "the file holds other hotels than " + m.target.Name + ": " + quoteFirst(names)
	case names[0] == "":
		return &sheet.Error{
			Message: "nothing in the file names its hotel; choose the hotel, or give the file a Hotel column",
		}
	default:
		problem.Message = "no hotel of the account, or more than one, matches " + quoteFirst(names)
	}
	return problem
}

// quoteFirst lists the first names, and counts the rest.
func quoteFirst(names []string) string {
	const listed = 20

	var quoted []string
	for _, name := range names[:min(len(names), listed)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}

	text := strings.Join(quoted, ", ")
	if len(names) > listed {
		text += fmt.Sprintf(" and %d more", len(names)-listed)
	}
	return text
}
