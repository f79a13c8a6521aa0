package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

// A file may hold millions of readings, and a parity.Reading is large. So each is kept as a small entry, which
// points to what it shares with others.

// entry is what differs from one reading to the next.
type entry struct {
	price     money.Minor // for the whole stay; zero if sold out
	readAt    chrono.Instant
	arrival   chrono.Date
	kind      uint32
	detail    uint32 // from 1; zero if it has none
	currency  uint16
	nights    uint8
	minNights uint8
}

// offerKind is what many readings share: channel, guests, room and terms.
type offerKind struct {
	parity.Reading
	noticeDays int  // how long before the arrival cancelling is free, if hasNotice
	hasNotice  bool // the deadline follows the arrival
	onlyVAT    bool // of all taxes, it is said to include VAT
	roomTitled bool // its room comes from a title

	planLabel string // its rate plan as the row has it
	name      *channelName
	section   *section
	harmless  []harmlessColumn // of its block
	row       int              // where it was first seen
}

// detail is what few files have.
type detail struct {
	link      string
	unread    parity.UnreadCells
	harmless  checksums
	preTax    money.Minor
	freeUntil chrono.Date

	sellerUnread parity.UnreadCells // is added only if the price turns out to be a seller's
}

// packedFile is what the entries of all a file's hotels point to.
type packedFile struct {
	kinds      []*offerKind
	details    []detail
	currencies []money.Currency

	count       int
	detailBytes int
}

func (f *packedFile) add(h *Hotel, e entry) error {
	if f.count == MaxReadings {
		return fault.New(fault.TooLarge, "a file may hold at most %s prices; split it", prose.Number(MaxReadings))
	}
	f.count++
	h.entries = append(h.entries, e)
	return nil
}

var errTooManyOffers = fault.New(fault.TooLarge,
	"a file may hold at most %s offers that differ in hotel, channel, guests, room or terms; split it",
	prose.Number(maxOffers))

func (f *packedFile) addKind(kind *offerKind) (uint32, error) {
	if len(f.kinds) == maxOffers {
		return 0, errTooManyOffers
	}
	f.kinds = append(f.kinds, kind)
	return uint32(len(f.kinds) - 1), nil
}

// addDetail keeps one copy for a row's prices.
func (f *packedFile) addDetail(d detail) (uint32, error) {
	const fixedBytes = 80

	if d == (detail{}) {
		return 0, nil
	}
	if len(f.details) > 0 && f.details[len(f.details)-1] == d {
		return uint32(len(f.details)), nil
	}

	f.detailBytes += fixedBytes + len(d.link) + len(d.unread) + len(d.sellerUnread) + len(d.harmless)
	if f.detailBytes > maxDetailBytes {
		return 0, fault.New(fault.TooLarge, "a file may hold at most %d MiB in links and in columns that are not "+
			"understood; split it, or set such columns to ignore", maxDetailBytes>>20)
	}
	d.link = strings.Clone(d.link)
	f.details = append(f.details, d)
	return uint32(len(f.details)), nil
}

func (f *packedFile) addCurrency(currency money.Currency) uint16 {
	if !slices.Contains(f.currencies, currency) {
		f.currencies = append(f.currencies, currency)
	}
	return uint16(slices.Index(f.currencies, currency))
}

// withoutPrice makes an entry say that nothing is on sale.
func (f *packedFile) withoutPrice(e entry) entry {
	e.price = 0
	e.currency = f.addCurrency("")
	e.detail = 0
	return e
}

func (f *packedFile) hasSeller() bool {
	return slices.ContainsFunc(f.kinds, func(kind *offerKind) bool {
		return kind.Channel != "" && kind.Channel != parity.Direct
	})
}

// discardSince takes back a sheet that could not be read. Its entries go with those of no channel.
func (f *packedFile) discardSince(firstKind, count int) {
	for _, kind := range f.kinds[firstKind:] {
		kind.Channel = ""
	}
	f.count = count
}

func (f *packedFile) unpack(e entry, r *parity.Reading) {
	kind := f.kinds[e.kind]
	*r = kind.Reading
	r.Date = e.arrival
	r.Nights = int(e.nights)
	r.MinNights = int(e.minNights)
	r.Price = e.price
	r.Currency = f.currencies[e.currency]
	r.SoldOut = e.price == 0
	r.ReadAt = e.readAt
	if kind.hasNotice {
		r.FreeCancellationUntil = e.arrival - chrono.Date(kind.noticeDays)
	}

	if e.detail != 0 {
		d := f.details[e.detail-1]
		r.Link, r.PreTaxPrice = d.link, d.preTax
		r.FreeCancellationUntil = cmp.Or(d.freeUntil, r.FreeCancellationUntil)
		r.Unread += d.unread
		if kind.Channel != parity.Direct {
			r.Unread += d.sellerUnread
		}
	}
}

// Batch is a hotel's readings of some whole days of arrival, still packed.
type Batch struct {
	file    *packedFile
	entries []entry
}

// Readings unpacks the batch, into the memory of reuse if that is large enough. reuse may be nil.
func (b Batch) Readings(reuse []parity.Reading) []parity.Reading {
	readings := slices.Grow(reuse[:0], len(b.entries))[:len(b.entries)]
	for i, e := range b.entries {
		b.file.unpack(e, &readings[i])
	}
	return readings
}
