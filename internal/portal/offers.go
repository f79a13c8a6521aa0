package portal

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// shownQuote is one side of an undercut.
type shownQuote struct {
	*parity.Quote
	Whose      string
	IsSeller   bool
	Words      parity.DescribedOffer
	Basis      string // how the stated price became the compared one, if they differ
	Provenance string
}

// Offers is what the "offers" component takes.
func (v *view) Offers(seller parity.Channel, u parity.Undercut) []shownQuote {
	return quotesOf(seller, u, v.zone())
}

// quotesOf is the hotel's side, and then the seller's.
func quotesOf(seller parity.Channel, u parity.Undercut, zone *time.Location) []shownQuote {
	return []shownQuote{showQuote(parity.Direct, &u.Direct, zone), showQuote(seller, &u.Seller, zone)}
}

func showQuote(channel parity.Channel, q *parity.Quote, zone *time.Location) shownQuote {
	return shownQuote{
		Quote:      q,
		Whose:      channelName(channel),
		IsSeller:   channel != parity.Direct,
		Words:      parity.Describe(q),
		Basis:      report.Basis(q),
		Provenance: prose.Capitalised(report.Provenance(q, zone)),
	}
}
