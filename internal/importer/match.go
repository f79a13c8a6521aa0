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
	fileName string            // as sheet.BareName gives it
	said     map[string]string // by vocab.Key
}

func newMatcher(d *directory, fileName string, said map[string]string) matcher {
	m := matcher{directory: d, fileName: sheet.BareName(fileName), said: map[string]string{}}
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

	var named []*hotel.Hotel
	for _, name := range names {
		named = withHotels(named, m.anyNamed(name))
	}
	if len(named) != 1 && slices.Contains(names, m.fileName) {
		named = m.settleByFileName(names, named)
	}
	return match{hotels: m.reached(named)}
}

// settleByFileName looks for a hotel's name among the other words of the file's, unless the file's contents name one.
func (m matcher) settleByFileName(names []string, named []*hotel.Hotel) []*hotel.Hotel {
	namesAHotel := func(name string) bool { return name != m.fileName && m.anyNamed(name) != nil }
	if slices.ContainsFunc(names, namesAHotel) {
		return named
	}

	mentioned := m.mentioned(m.fileName)
	isOutOfReach := len(m.reached(mentioned)) < len(mentioned)
	if len(mentioned) == 0 || (len(mentioned) > 1 && isOutOfReach) {
		return named
	}
	return mentioned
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
		mentions := []mention{{hotels: m.anyNamed(name), isWhole: true}}
		if mentions[0].hotels == nil {
			mentions = m.mentions(name)
		}

		for _, found := range mentions {
			if found.isWhole && !slices.Contains(found.hotels, m.target) {
				return name, found.hotels[0]
			}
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
