package portal

import (
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
)

// shownQuote is one side of an undercut.
type shownQuote struct {
	*parity.Quote
	Words    offer.Described
	Channel  parity.Channel
	IsSeller bool
	When     string
}

// Offers is what the "offers" component takes.
func (v *view) Offers(seller parity.Channel, u parity.Undercut) []shownQuote {
	side := func(channel parity.Channel, q *parity.Quote) shownQuote {
		return shownQuote{q, offer.Describe(q), channel, channel != parity.Direct, v.Time(q.ReadAt)}
	}
	return []shownQuote{side(parity.Direct, &u.Direct), side(seller, &u.Seller)}
}
