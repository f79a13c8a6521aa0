package report

import (
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

// claim is the most that an undercut's evidence lets a sheet or a letter say. Letters list claims in this order.
type claim int

const (
	sameTermsOnPage claim = iota
	sameRoomOnPage        // confirmed, though a term was stated by neither side
	confirmedInFile       // nobody here saw the seller's page: a file reports it
	unmatchedOnPage
	unmatchedInFile
	onGoogle
)

func claimOf(u *parity.Undercut) claim {
	fromFile := u.Seller.Origin.Is(parity.FromImport)
	confirmed := u.Trust == parity.Confirmed

	switch {
	case u.Seller.Source != parity.SellerPage:
		return onGoogle
	case fromFile && confirmed:
		return confirmedInFile
	case fromFile:
		return unmatchedInFile
	case !confirmed:
		return unmatchedOnPage
	case u.Seller.KnownBoard() == parity.BoardUnknown || u.Seller.KnownCancellation() == parity.CancellationUnknown:
		return sameRoomOnPage
	default:
		return sameTermsOnPage
	}
}

// letterHeadings speak to the seller.
var letterHeadings = map[claim]string{
	sameTermsOnPage: "On your own page, for the same room on the same terms",
	sameRoomOnPage:  "On your own page, for the same room; not all terms are stated",
	confirmedInFile: "In price reports that we imported, for the same room",
	unmatchedOnPage: "On your own page, which we could not confirm against our price for the same room and terms",
	unmatchedInFile: "In price reports that we imported, which we could not confirm for the same room and terms",
	onGoogle:        "On Google only; we have not confirmed these on your page, and the room or terms may differ",
}

// TrustText says how far the exhibit can be trusted.
func (e Exhibit) TrustText() string {
	if e.Status == parity.Withdrawn {
		return "Withdrawn. " + strings.TrimSuffix(e.Withdrawal.Sentence(), ".")
	}

	u := &e.Latest

	switch claimOf(u) {
	case sameTermsOnPage, sameRoomOnPage:
		return "Confirmed on the seller's page, for " + u.TermsText()
	case confirmedInFile:
		return "Confirmed by an imported file, for " + u.TermsText()
	case unmatchedOnPage:
		return "Seen on the seller's page, and not confirmed for the same room and terms"
	case unmatchedInFile:
		return "Seen in an imported file, and not confirmed for the same room and terms"
	default:
		if u.Trust == parity.SeenTwice {
			return "Seen twice on Google, and not confirmed on the seller's page"
		}
		return "Seen once on Google, and not confirmed on the seller's page"
	}
}

// Provenance says where a price is from and when, and claims no more than is known. It starts in lower case.
func Provenance(q *parity.Quote, zone *time.Location) string {
	when := prose.Time(q.ReadAt, zone)
	where := parity.Describe(q).Where

	switch {
	case q.Origin.Is(parity.TypedIn):
		return "typed in from " + where + ", " + when
	case !q.Origin.Is(parity.FromImport):
		return "read on " + where + ", " + when
	case q.Origin.Undated:
		return "from " + fileName(q.Origin) + ", imported " + when + "; it does not say when the price was read"
	default:
		return "from " + fileName(q.Origin) + ", dated " + when
	}
}

func fileName(origin *parity.Origin) string {
	if origin.File == "" {
		return "an imported file"
	}
	return "the file “" + origin.File + "”"
}

// StayText is a stay within a sentence: "2 nights from 5 March 2027, 2 guests".
func StayText(stay parity.Stay) string {
	guests := prose.Count(stay.Occupancy, "guest")
	if stay.Nights == 1 {
		return "Night of " + prose.Day(stay.Date) + ", " + guests
	}
	return prose.Count(stay.Nights, "night") + " from " + prose.Day(stay.Date) + ", " + guests
}
