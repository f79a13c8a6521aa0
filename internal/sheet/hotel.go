package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Hotel is one hotel's readings. They are kept packed, at a fifth of their size, until they are asked for.
type Hotel struct {
	Name string // from the options, a column, the sheet's name, a title or the file's name

	entries   []entry
	store     *store
	titleName string // preferred to the sheet's name in a file of one hotel
	home      *Locale
	names     []string
}

// entry is what differs from one reading to the next.
type entry struct {
	price    money.Minor // zero if sold out
	readAt   chrono.Instant
	night    chrono.Date
	kind     uint32
	detail   uint32 // from 1
	currency uint16
}

// offerKind is what many readings share: channel, guests, room and terms.
type offerKind struct {
	parity.Reading
	party       *party
	row         int  // where it was first seen
	sectionRoom bool // the room comes from a title
}

// detail is what few files have.
type detail struct {
	link      string
	preTax    money.Minor
	freeUntil chrono.Date
}

// store is what a file's hotels share.
type store struct {
	hotels     []*Hotel
	byKey      map[string]*Hotel
	kinds      []*offerKind
	details    []detail
	currencies []money.Currency
	count      int
}

func (s *store) hotel(key, name string) (*Hotel, error) {
	if s.byKey == nil {
		s.byKey = map[string]*Hotel{}
	}
	if s.byKey[key] == nil {
		if len(s.hotels) == MaxHotels {
			return nil, fault.New(fault.TooLarge, "a file may hold at most 10,000 hotels")
		}
		s.byKey[key] = &Hotel{Name: strings.Clone(name), store: s}
		s.hotels = append(s.hotels, s.byKey[key])
	}
	return s.byKey[key], nil
}

func (s *store) currency(currency money.Currency) uint16 {
	i := slices.Index(s.currencies, currency)
	if i < 0 {
		i, s.currencies = len(s.currencies), append(s.currencies, currency)
	}
	return uint16(i)
}

// Len is the number of readings.
func (h *Hotel) Len() int { return len(h.entries) }

// Names is all that may name it. A file's only hotel may be named by a title and by the file's name too.
func (h *Hotel) Names() []string {
	if len(h.names) == 0 {
		return []string{h.Name}
	}
	return h.names
}

// Join takes in the readings that the same file has under another name.
func (h *Hotel) Join(other *Hotel) {
	h.entries, other.entries = append(h.entries, other.entries...), nil
	h.sort()
}

func (h *Hotel) sort() {
	slices.SortFunc(h.entries, func(a, b entry) int { return int(a.night - b.night) })
}

// Readings is all of them, in order of night.
func (h *Hotel) Readings() []parity.Reading { return Batch{h.store, h.entries}.Readings(nil) }

// Batch is a hotel's readings of some whole nights, still packed.
type Batch struct {
	store   *store
	entries []entry
}

// Batches cuts the readings, in order of night, into batches of about size. No stay is split.
func (h *Hotel) Batches(size int) (batches []Batch) {
	for rest := h.entries; len(rest) > 0; {
		end := min(max(size, 1), len(rest))
		for end < len(rest) && rest[end].night == rest[end-1].night {
			end++
		}
		batches, rest = append(batches, Batch{h.store, rest[:end]}), rest[end:]
	}
	return batches
}

// Readings unpacks the batch, into the memory of reuse if that is large enough. reuse may be nil.
func (b Batch) Readings(reuse []parity.Reading) []parity.Reading {
	readings := slices.Grow(reuse[:0], len(b.entries))[:len(b.entries)]
	for i, e := range b.entries {
		r := &readings[i]
		*r = b.store.kinds[e.kind].Reading
		r.Date, r.ReadAt, r.Price, r.SoldOut, r.Currency = e.night, e.readAt, e.price, e.price == 0, b.store.currencies[e.currency]
		if e.detail != 0 {
			d := b.store.details[e.detail-1]
			r.Link, r.PreTaxPrice, r.FreeCancellationUntil = d.link, d.preTax, cmp.Or(d.freeUntil, r.FreeCancellationUntil)
		}
	}
	return readings
}

// finish drops what turned out to be no channel's, orders the rest and names the hotels.
func (r *reader) finish() ([]*Hotel, error) {
	r.dropLoneSection()
	for _, h := range r.store.hotels {
		h.entries = slices.DeleteFunc(h.entries, func(e entry) bool { return r.store.kinds[e.kind].Channel == "" })
		h.sort()
	}
	hotels := slices.DeleteFunc(r.store.hotels, func(h *Hotel) bool { return h.Len() == 0 })
	for _, h := range hotels {
		if len(hotels) == 1 {
			h.names = r.namesOf(h)
			h.Name = cmp.Or(r.Hotel, h.titleName, h.Name)
		}
		h.Name = cmp.Or(h.Name, r.fileName)
	}
	if len(hotels) == 0 {
		return nil, fault.New(fault.Invalid, "the table has no prices%s", r.result.firstRemark())
	}
	return hotels, nil
}

// dropLoneSection keeps titles as rooms only where they tell blocks of prices apart. A report's one title
// says what was searched for, and not that every price is for that very room.
func (r *reader) dropLoneSection() {
	var titled []*offerKind
	for _, kind := range r.store.kinds {
		if kind.sectionRoom {
			if titled = append(titled, kind); kind.RoomLabel != titled[0].RoomLabel {
				return
			}
		}
	}
	for _, kind := range titled {
		kind.RoomLabel = ""
	}
}
