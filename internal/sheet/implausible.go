package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// implausibleRatio is how many times another price it takes for one of the two to be a likely slip.
const implausibleRatio = 5

// dropPlaceholders leaves out the 9999 that hotels put in place of a price to close a night. It is a run of nines
// far above the median price of its room or, if that has no other prices, of the hotel.
func (r *reader) dropPlaceholders(h *Hotel) {
	f := &r.readings
	isSuspect := func(e entry) bool { return f.kinds[e.kind].Channel == parity.Direct && f.isRunOfNines(e) }
	if !slices.ContainsFunc(h.entries, isSuspect) {
		return
	}

	others := slices.DeleteFunc(slices.Clone(h.entries), func(e entry) bool { return e.price == 0 || isSuspect(e) })
	byRoom := mediansBy(others, f.roomOf)
	byCurrency := mediansBy(others, func(e entry) uint16 { return e.currency })

	noted := false
	h.entries = slices.DeleteFunc(h.entries, func(e entry) bool {
		usual := cmp.Or(byRoom[f.roomOf(e)], byCurrency[e.currency])
		if !isSuspect(e) || usual == 0 || e.nightly() <= implausibleRatio*usual {
			return false
		}
		if !noted {
			noted = true
			r.result.note("The hotel's own price of %s on %s looks like a placeholder, and was left out "+
				"with any like it.", f.currencies[e.currency].Format(e.price), e.arrival)
		}
		return true
	})
}

// mediansBy is the median price of a night in each group.
func mediansBy[Group comparable](entries []entry, groupOf func(entry) Group) map[Group]money.Minor {
	groups := map[Group][]money.Minor{}
	for _, e := range entries {
		groups[groupOf(e)] = append(groups[groupOf(e)], e.nightly())
	}

	medians := map[Group]money.Minor{}
	for group, prices := range groups {
		slices.Sort(prices)
		medians[group] = prices[len(prices)/2]
	}
	return medians
}

// pricedRoom is what two prices must share to be expected of a like size.
type pricedRoom struct {
	label    string
	guests   int
	nights   uint8
	currency uint16
}

func (f *packedFile) roomOf(e entry) pricedRoom {
	kind := f.kinds[e.kind]
	return pricedRoom{label: kind.RoomLabel, guests: kind.Occupancy, nights: e.nights, currency: e.currency}
}

func (e entry) nightly() money.Minor { return e.price / money.Minor(e.nights) }

// isRunOfNines reports 9999, 99999.99 and the like, for the stay or for each night.
func (f *packedFile) isRunOfNines(e entry) bool {
	const shortest = 4 // digits

	if e.price == 0 {
		return false
	}
	return slices.ContainsFunc([]money.Minor{e.price, e.nightly()}, func(price money.Minor) bool {
		digits := strconv.FormatInt(int64(price/f.currencies[e.currency].Unit()), 10)
		return len(digits) >= shortest && strings.Trim(digits, "9") == ""
	})
}

// doubtHugeGaps keeps a seller's price from being confirmed where the hotel's for that room is many times as high.
func (r *reader) doubtHugeGaps(h *Hotel) error {
	f := &r.readings
	noted := false
	lowestOwn := map[pricedRoom]money.Minor{}
	for _, day := range h.Batches(1) {
		clear(lowestOwn)
		for _, e := range day.entries {
			if e.price == 0 || f.kinds[e.kind].Channel != parity.Direct {
				continue
			}
			if lowest := lowestOwn[f.roomOf(e)]; lowest == 0 || e.price < lowest {
				lowestOwn[f.roomOf(e)] = e.price
			}
		}

		for i, e := range day.entries {
			if e.price == 0 || lowestOwn[f.roomOf(e)] <= implausibleRatio*e.price {
				continue
			}
			if err := f.doubtGap(&day.entries[i]); err != nil {
				return err
			}
			if !noted {
				noted = true
				r.result.note("On %s the hotel's price is over %d times that of %s, so one of them may be a slip. "+
					"Such an undercut is only seen once.", e.arrival, implausibleRatio, f.kinds[e.kind].Channel)
			}
		}
	}
	return nil
}

func (f *packedFile) doubtGap(e *entry) (err error) {
	var d detail
	if e.detail != 0 {
		d = f.details[e.detail-1]
	}

	d.unread += parity.NewUnreadCells([]string{"Price"}, []string{"implausibly far below the hotel's"})
	e.detail, err = f.addDetail(d)
	return err
}

// checkPlausibility passes over our own exports, whose prices have been taken in once already.
func (r *reader) checkPlausibility(hotels []*Hotel) error {
	if slices.ContainsFunc(r.result.Tables, func(t *Table) bool { return t.Exported }) {
		return nil
	}

	for _, h := range hotels {
		r.dropPlaceholders(h)
		if err := r.doubtHugeGaps(h); err != nil {
			return err
		}
	}
	return nil
}
