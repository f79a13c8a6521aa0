package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Reasons counts prices or findings by their reason, so that a thousand of a kind make one line.
type Reasons map[string]*Reason

// Reason is all the prices or findings that have one.
type Reason struct {
	Text       string           `json:"reason"`
	Count      int              `json:"count"`
	FirstNight chrono.Date      `json:"firstNight"`
	LastNight  chrono.Date      `json:"lastNight"`
	Channels   []parity.Channel `json:"channels"` // the first few by name

	allChannels map[parity.Channel]bool
}

const channelsShown = 5

func (r *Reasons) count(text string, night chrono.Date, channel parity.Channel) {
	reason := r.add(text, 1, night, night)
	reason.allChannels[channel] = true
}

func (r *Reasons) merge(others Reasons) {
	for text, other := range others {
		reason := r.add(text, other.Count, other.FirstNight, other.LastNight)
		maps.Copy(reason.allChannels, other.allChannels)
	}
}

func (r *Reasons) add(text string, count int, first, last chrono.Date) *Reason {
	if *r == nil {
		*r = Reasons{}
	}

	reason := (*r)[text]
	if reason == nil {
		reason = &Reason{Text: text, FirstNight: first, allChannels: map[parity.Channel]bool{}}
		(*r)[text] = reason
	}

	reason.Count += count
	reason.FirstNight = min(reason.FirstNight, first)
	reason.LastNight = max(reason.LastNight, last)
	return reason
}

// List puts the commonest first.
func (r Reasons) List() []*Reason {
	list := slices.SortedFunc(maps.Values(r), func(a, b *Reason) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text))
	})

	for _, reason := range list {
		channels := slices.Sorted(maps.Keys(reason.allChannels))
		reason.Channels = channels[:min(len(channels), channelsShown)]
	}
	return list
}

var mismatches = map[parity.Mismatch]string{
	parity.OtherRoom:         "the seller's offer is for another room",
	parity.OtherBoard:        "the seller's offer has other board (meals) than the hotel's",
	parity.OtherCancellation: "the seller's offer has other cancellation terms than the hotel's",
}

// whyNotCompared leaves out the channel, so that all with one obstacle make one line.
func whyNotCompared(obstacle parity.Obstacle) string {
	if obstacle.Kind == parity.NoTaxRule {
		return "one of the two prices excludes taxes, and nothing says what to add"
	}
	return obstacle.String()
}

func whyExcluded(reading *parity.Reading) string {
	switch {
	case reading.Exclusion() == parity.Advertised:
		return "the price is an ad"
	case reading.Exclusion() == parity.NotPublic:
		return "the price is only for members or on mobiles"
	case reading.Channel == parity.Direct:
		return "the hotel's offer is for another number of guests than was searched for"
	default:
		return "the seller's price is for fewer guests"
	}
}

// whySeenOnce words a reason in terms of the file, and without what differs from one finding to the next.
func whySeenOnce(u *parity.Undercut) string {
	direct, seller := &u.Direct, &u.Seller
	unread := direct.Unread.Differing(seller.Unread)

	switch {
	case seller.Source == parity.Google:
		return "the price is Google's; only the seller's own page can confirm it"
	case len(unread) > 0:
		return fmt.Sprintf("the two offers may differ by the column %.60q, which was not understood", unread[0])
	case direct.RoomLabel == "" && seller.RoomLabel == "":
		return "no room is named, so the seller may be selling a lesser room; a Room column would settle it"
	case direct.RoomLabel == "" || seller.RoomLabel == "":
		return "only one of the two prices names its room"
	}

	terms := parity.NewRules(parity.Settings{}).TermsOf(direct, seller)
	switch {
	case terms.Room != parity.Same:
		return "the seller's room has a name that none of the hotel's has"
	case terms.Board != parity.Same:
		return "the board is not known for both prices"
	case terms.Cancellation != parity.Same:
		return "the cancellation terms are not known for both prices"
	default:
		return "nothing shows that the hotel's price list is current"
	}
}
