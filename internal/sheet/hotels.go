package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Hotel is one hotel's readings. They are kept packed, at a small part of their size, until they are asked for.
type Hotel struct {
	Name string // from the options, a column, the sheet's name, a title or the file's name

	entries   []entry
	file      *packedFile
	titleName string // preferred to the sheet's name in a file of one hotel
	names     []string
	locale    *Locale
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
	h.entries = append(h.entries, other.entries...)
	other.entries = nil
	h.sort()
}

func (h *Hotel) sort() {
	slices.SortFunc(h.entries, func(a, b entry) int { return cmp.Compare(a.arrival, b.arrival) })
}

// Readings is all of them, in order of arrival.
func (h *Hotel) Readings() []parity.Reading {
	return Batch{file: h.file, entries: h.entries}.Readings(nil)
}

// Batches cuts the readings, in order of arrival, into batches of about size. No stay is split.
func (h *Hotel) Batches(size int) []Batch {
	var batches []Batch
	for rest := h.entries; len(rest) > 0; {
		end := min(max(size, 1), len(rest))
		for end < len(rest) && rest[end].arrival == rest[end-1].arrival {
			end++
		}
		batches = append(batches, Batch{file: h.file, entries: rest[:end]})
		rest = rest[end:]
	}
	return batches
}

// hotelList is a file's hotels, in the order that it names them.
type hotelList struct {
	all   []*Hotel
	byKey map[string]*Hotel
}

// withReadings drops the prices that turned out to be no channel's, and puts the rest in order.
func (l *hotelList) withReadings() []*Hotel {
	var hotels []*Hotel
	for _, h := range l.all {
		h.entries = slices.DeleteFunc(h.entries, func(e entry) bool { return h.file.kinds[e.kind].Channel == "" })
		if h.Len() > 0 {
			h.sort()
			hotels = append(hotels, h)
		}
	}
	return hotels
}

func (r *reader) hotelByKey(key, name string) (*Hotel, error) {
	if h := r.hotels.byKey[key]; h != nil {
		return h, nil
	}
	if len(r.hotels.all) == MaxHotels {
		return nil, fault.New(fault.TooLarge, "a file may hold at most %s hotels", prose.Number(MaxHotels))
	}
	if r.hotels.byKey == nil {
		r.hotels.byKey = map[string]*Hotel{}
	}

	h := &Hotel{Name: strings.Clone(name), file: &r.readings}
	r.hotels.byKey[key] = h
	r.hotels.all = append(r.hotels.all, h)
	return h, nil
}

// hotelNamed takes a text that is nothing but a hotel's name or code, so every word of it counts.
func (r *reader) hotelNamed(name string) (*Hotel, error) {
	return r.hotelByKey("="+cmp.Or(strings.Join(vocab.Words(name), " "), name), name)
}

// hotelTitled takes a title or a sheet's name, where "Aurora March" and "Aurora April" are one hotel.
func (r *reader) hotelTitled(title string) (*Hotel, error) {
	if known := r.finder.KnownHotel(title); known != "" {
		return r.hotelNamed(known)
	}
	return r.hotelByKey(strings.Join(vocab.TellingWords(title), " "), title)
}

// sheetHotel is one hotel for all sheets whose names and titles name none, such as March and April.
func (t *table) sheetHotel() (*Hotel, error) {
	name := t.sheet.Name
	sheetIsKnown := t.finder.KnownHotel(name) != ""
	titleIsKnown := t.finder.KnownHotel(t.title.Hotel) != ""
	if sheetIsKnown && titleIsKnown && t.finder.KnownHotel(name) != t.title.Hotel {
		return nil, t.errorIn("", "the sheet is named after one hotel, but its title names %s", quote(t.title.Hotel))
	}
	if !sheetIsKnown && (titleIsKnown || !t.couldNameHotel(name)) {
		name = t.title.Hotel
	}

	hotel, err := t.hotelTitled(name)
	if err != nil {
		return nil, err
	}
	if !sheetIsKnown && !vocab.IsLodging(t.sheet.Name) {
		hotel.titleName = strings.Clone(cmp.Or(t.title.Hotel, t.cover.Hotel))
	}
	return hotel, nil
}

func (t *table) couldNameHotel(sheetName string) bool {
	return len(vocab.TellingWords(sheetName)) > 0 && !t.finder.Name(sheetName).IsFamiliar() &&
		!vocab.IsOnlyTerms(sheetName) && vocab.NightsIn(sheetName) == 0
}

// changeHotel follows a title between the blocks of a sheet.
func (t *table) changeHotel(name string) (err error) {
	// The sheet's first title turns out to have named only its first block.
	if t.title.Hotel != "" || t.hotel.Name == "" {
		t.hotel.Name = cmp.Or(t.title.Hotel, t.title.Name)
	}

	t.title.Hotel, t.title.Terms.Room = name, ""
	t.hotel, err = t.hotelTitled(name)
	return err
}

// nameHotels lets the options, a title or the file name a file's only hotel.
func (r *reader) nameHotels(hotels []*Hotel) {
	if len(hotels) == 1 {
		only := hotels[0]
		only.names = r.namesOf(only)
		only.Name = cmp.Or(only.names...)
	}
	for _, h := range hotels {
		h.Name = cmp.Or(h.Name, r.fileName)
	}
}

// namesOf lists what may name a hotel, the likeliest first.
func (r *reader) namesOf(h *Hotel) []string {
	names := []string{r.options.Hotel, h.titleName, h.Name, r.fileName}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// localeOf always has a time zone.
func (r *reader) localeOf(h *Hotel) *Locale {
	if h.locale != nil {
		return h.locale
	}

	var locale Locale
	if r.defaults.Locale != nil {
		// Whether the file has other hotels is not known yet, so the hotel's own name goes first.
		locale = r.defaults.Locale([]string{h.Name})
		if locale == (Locale{}) {
			locale = r.defaults.Locale(r.namesOf(h))
		}
	}
	locale.Zone = cmp.Or(r.zone, locale.Zone, time.UTC)

	h.locale = &locale
	return h.locale
}
