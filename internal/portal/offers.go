package portal

import (
	"github.com/stayparity/stayparity/internal/parity"
)

// shownQuote is one side of an undercut.
type shownQuote struct {
	*parity.Quote
	Channel     parity.Channel
	IsSeller    bool
	When, Taxes string
}

var taxWords = map[parity.Taxes]string{parity.TaxesUnstated: "Not stated", parity.TaxesIncluded: "Included", parity.TaxesExcluded: "Not included"}

// Offers is what the "offers" component takes.
func (v *view) Offers(seller parity.Channel, u parity.Undercut) []shownQuote {
	side := func(channel parity.Channel, q *parity.Quote) shownQuote {
		return shownQuote{q, channel, channel != parity.Direct, v.Time(q.ReadAt), taxWords[q.Taxes]}
	}
	return []shownQuote{side(parity.Direct, &u.Direct), side(seller, &u.Seller)}
}
