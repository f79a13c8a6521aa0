package cases

import (
	"fmt"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/parity/offer"
)

// Complaint is a letter to the seller, in plain text.
type Complaint struct {
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

const examplesInLetter = 5 // of each kind

var requests = map[cause.Cause]string{
	cause.PartnerOffer: "Please tell us which partner supplies these offers, and stop showing them for our hotel.",
	cause.SellerFunded: "Please leave our hotel out of the discounts that you fund yourselves.",
	cause.TaxOnly:      "The prices agree before tax. Please check which taxes and fees you show for our hotel.",
	cause.StalePrice:   "These look like our earlier prices. Please check that our rate updates reach you, and refresh them.",
	cause.Wholesale:    "Please tell us who supplies these rates, and stop offering them to the public.",
	cause.Promotion:    "This looks like a promotion. Please tell us which one applies, and how we can end it.",
	cause.Unknown:      "Please tell us where these prices come from, and bring them into line with the rates that we supply.",
}

// complaintOf claims of each finding only what its trust bears out. It is nil if there is nothing to ask.
func complaintOf(h hotel.Hotel, c Case, findings []*parity.Finding) *Complaint {
	var confirmed, onPage, onGoogle []*parity.Finding
	for _, f := range findings {
		switch {
		case f.Status != parity.Open && f.Status != parity.Dismissed:
		case f.Latest.Trust == parity.Confirmed:
			confirmed = append(confirmed, f)
		case f.Latest.Seller.Source == parity.SellerPage:
			onPage = append(onPage, f)
		default:
			onGoogle = append(onGoogle, f)
		}
	}
	request := requests[c.Cause]
	if request == "" || len(confirmed)+len(onPage)+len(onGoogle) == 0 {
		return nil
	}
	l := letter{zone: h.Zone()}
	l.line("Dear %s team,\n\nWe have seen prices of yours for %s that are lower than our own.", c.SellerName, h.Name)
	l.list(confirmed, "On your own page, for the same room on the same terms")
	l.list(onPage, "On your own page, where we could not tell whether the room and terms are the same")
	l.list(onGoogle, "On Google only; we have not confirmed these on your page, and the room or terms may differ")
	if c.TestBooking != "" {
		l.line("\nOur test booking has the reference %s.", c.TestBooking)
	}
	l.line("\n%s\n\nKind regards,\n%s", request, h.Name)
	return &Complaint{fmt.Sprintf("%s: prices at %s below our own", h.Name, c.SellerName), l.String()}
}

type letter struct {
	strings.Builder
	zone *time.Location
}

func (l *letter) line(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

func (l *letter) list(findings []*parity.Finding, heading string) {
	if len(findings) == 0 {
		return
	}
	l.line("\n%s (%s):", heading, prose.Count(len(findings), "stay"))
	for _, f := range findings[:min(len(findings), examplesInLetter)] {
		u := &f.Latest
		l.line("\n- Night of %s, %s: %s%% lower", offer.Day(f.Stay.Date), prose.Count(f.Stay.Occupancy, "guest"), u.DeltaPct())
		l.offer("Yours", &u.Seller)
		l.offer("Ours", &u.Direct)
		if u.Direct.Currency != u.Seller.Currency || u.Direct.Cents != u.Direct.StatedCents || u.Seller.Cents != u.Seller.StatedCents {
			l.line("  In euros and with taxes alike: %s against %s", money.EUR.Format(u.Seller.Cents), money.EUR.Format(u.Direct.Cents))
		}
	}
	if more := len(findings) - examplesInLetter; more > 0 {
		l.line("\n- And %d more, up to the night of %s.", more, offer.Day(findings[len(findings)-1].Stay.Date))
	}
}

func (l *letter) offer(whose string, q *parity.Quote) {
	l.line("  %s: %s, seen %s", whose, offer.Describe(q), prose.Time(q.ReadAt, l.zone))
	if q.Link != "" {
		l.line("  %s", q.Link)
	}
}
