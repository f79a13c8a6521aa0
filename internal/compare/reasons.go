package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Reasons counts cases by their reason, so that a thousand of a kind make one line.
type Reasons map[string]*Reason

// Reason is all the cases that have one.
type Reason struct {
	Text       string           `json:"reason"`
	Count      int              `json:"count"`
	FirstNight chrono.Date      `json:"firstNight"`
	LastNight  chrono.Date      `json:"lastNight"`
	Channels   []parity.Channel `json:"channels"` // the first few by name

	channels map[parity.Channel]bool
}

const channelsShown = 5

func (r *Reasons) count(text string, night chrono.Date, channel parity.Channel) {
	r.add(text, 1, night, night).channels[channel] = true
}

func (r *Reasons) merge(others Reasons) {
	for text, other := range others {
		maps.Copy(r.add(text, other.Count, other.FirstNight, other.LastNight).channels, other.channels)
	}
}

func (r *Reasons) add(text string, count int, first, last chrono.Date) *Reason {
	if *r == nil {
		*r = Reasons{}
	}
	reason := (*r)[text]
	if reason == nil {
		reason = &Reason{Text: text, FirstNight: first, channels: map[parity.Channel]bool{}}
		(*r)[text] = reason
	}
	reason.Count, reason.FirstNight, reason.LastNight = reason.Count+count, min(reason.FirstNight, first), max(reason.LastNight, last)
	return reason
}

// List puts the commonest first.
func (r Reasons) List() []*Reason {
	list := slices.SortedFunc(maps.Values(r), func(a, b *Reason) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text)) })
	for _, reason := range list {
		reason.Channels = slices.Sorted(maps.Keys(reason.channels))[:min(len(reason.channels), channelsShown)]
	}
	return list
}

var mismatches = map[parity.Mismatch]string{
	parity.OtherRoom:         "the seller's offer is for another room",
	parity.OtherBoard:        "the seller's offer has other board (meals) than the hotel's",
	parity.OtherCancellation: "the seller's offer has other cancellation terms than the hotel's",
}

func excluded(why parity.Exclusion, reading *parity.Reading) string {
	switch {
	case why == parity.Advertised:
		return "the price is an ad"
	case why == parity.NotPublic:
		return "the price is only for members or on mobiles"
	case reading.Channel == parity.Direct:
		return "the hotel's offer is for another number of guests than was searched for"
	}
	return "the seller's price is for fewer guests"
}

func whySeenOnce(u *parity.Undercut, terms parity.Terms) string {
	switch {
	case u.Seller.Source == parity.Google:
		return "the price is Google's; only the seller's own page can confirm it"
	case u.Direct.RoomLabel == "" && u.Seller.RoomLabel == "":
		return "no room is named, so the seller may be selling a lesser room; a Room column would settle it"
	case u.Direct.RoomLabel == "" || u.Seller.RoomLabel == "":
		return "only one of the two prices names its room"
	case terms.Room != parity.Same:
		return "the seller's room has a name that none of the hotel's has"
	case terms.Board != parity.Same:
		return "the board is not known for both prices"
	}
	return "the cancellation terms are not known for both prices"
}
