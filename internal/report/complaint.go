package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// Complaint is a letter to the seller, in plain text.
type Complaint struct {
	Subject string
	Body    string
}

// examplesInLetter is how many stays a letter lists under each heading.
const examplesInLetter = 5

// requests is what a letter asks of the seller. A cause that is not the seller's doing has none.
var requests = map[cause.Cause]string{
	cause.PartnerOffer: "Please tell us which partner supplies these offers, and stop showing them.",
	cause.SellerFunded: "Please leave us out of the discounts that you fund yourselves.",
	cause.TaxOnly:      "The prices agree before tax. Please check which taxes and fees you show for us.",
	cause.StalePrice: "These look like our earlier prices. " +
		"Please check that our rate updates reach you, and refresh them.",
	cause.Wholesale: "Please tell us who supplies these rates, and stop offering them to the public.",
	cause.Promotion: "This looks like a promotion. Please tell us which one applies, and how we can end it.",
	cause.Unknown: "Please tell us where these prices come from, " +
		"and bring them into line with the rates that we supply.",
}

// openExhibits are all that a letter may name. The prices of any other finding may since have moved.
func (s *EvidenceSheet) openExhibits() []Exhibit {
	if requests[s.Summary.Guess.Cause] == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Exhibits), func(e Exhibit) bool { return e.Status != parity.Open })
}

// complaintOf is nil if there is nothing to ask.
func complaintOf(sheet *EvidenceSheet) *Complaint {
	exhibits := sheet.openExhibits()
	if len(exhibits) == 0 {
		return nil
	}

	var l letter
	l.paragraph("Dear %s team,", sheet.Seller.Name())
	l.paragraph("We have seen prices of yours for %s that are lower than our own.", sheet.Hotel.Name)

	for _, group := range byClaim(exhibits) {
		l.paragraph("%s (%s):", letterHeadings[claimOf(&group[0].Latest)], prose.Count(len(group), "stay"))
		l.examples(group[:min(len(group), examplesInLetter)], sheet.Hotel.Zone())

		if more := len(group) - examplesInLetter; more > 0 {
			l.paragraph("- And %d more, up to the night of %s.", more, prose.Day(group[len(group)-1].Stay.Date))
		}
	}

	l.testBooking(sheet)
	l.paragraph("%s", requests[sheet.Summary.Guess.Cause])
	l.paragraph("Kind regards,\n%s", sheet.Hotel.Name)

	subject := fmt.Sprintf("%s: prices at %s below our own", sheet.Hotel.Name, sheet.Seller.Name())
	return &Complaint{Subject: subject, Body: l.String()}
}

// patternComplaint is one letter for several hotels. It is nil if there is nothing to ask.
func patternComplaint(pattern *PatternSheet, signer string) *Complaint {
	sheets := slices.DeleteFunc(slices.Clone(pattern.Sheets), func(s EvidenceSheet) bool {
		return len(s.openExhibits()) == 0
	})
	if len(sheets) == 0 {
		return nil
	}

	hotels := map[ident.ID]bool{}
	for _, sheet := range sheets {
		hotels[sheet.Hotel.ID] = true
	}

	var l letter
	l.paragraph("Dear %s team,", pattern.Seller.Name())
	l.paragraph("We have seen prices of yours that are lower than our own, by a similar margin, at %d of our hotels.",
		len(hotels))

	for _, sheet := range sheets {
		summary := sheet.Summary
		l.paragraph("%s: %s lower on %s, from %s to %s.",
			sheet.Hotel.Name, prose.Span(summary.LeastPct, summary.MostPct), prose.Count(summary.Findings, "stay"),
			prose.Day(summary.FirstNight()), prose.Day(summary.LastNight()))

		surest := byClaim(sheet.openExhibits())[0]
		l.paragraph("One example. %s:", letterHeadings[claimOf(&surest[0].Latest)])
		l.examples(surest[:1], sheet.Hotel.Zone())
		l.testBooking(&sheet)
	}

	l.paragraph("%s", cmp.Or(requests[pattern.Cause], requests[cause.Unknown]))
	l.paragraph("Kind regards,\n%s", signer)

	subject := fmt.Sprintf("%s: prices at %s below our own at %s",
		signer, pattern.Seller.Name(), prose.Count(len(hotels), "hotel"))
	return &Complaint{Subject: subject, Body: l.String()}
}

// byClaim groups exhibits by what can be said of them, the surest first.
func byClaim(exhibits []Exhibit) [][]Exhibit {
	grouped := map[claim][]Exhibit{}
	for _, exhibit := range exhibits {
		c := claimOf(&exhibit.Latest)
		grouped[c] = append(grouped[c], exhibit)
	}

	var groups [][]Exhibit
	for _, c := range slices.Sorted(maps.Keys(grouped)) {
		groups = append(groups, grouped[c])
	}
	return groups
}

type letter struct{ strings.Builder }

func (l *letter) line(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

func (l *letter) paragraph(format string, args ...any) {
	if l.Len() > 0 {
		l.line("")
	}
	l.line(format, args...)
}

func (l *letter) examples(exhibits []Exhibit, zone *time.Location) {
	for _, exhibit := range exhibits {
		u := &exhibit.Latest
		l.paragraph("- %s: %s%% lower", StayText(exhibit.Stay), u.DeltaPct())
		l.quote("Yours", &u.Seller, zone)
		l.quote("Ours", &u.Direct, zone)
	}
}

func (l *letter) quote(whose string, q *parity.Quote, zone *time.Location) {
	l.line("  %s: %s, %s", whose, parity.Describe(q), Provenance(q, zone))
	if basis := Basis(q); basis != "" {
		l.line("  %s", basis)
	}
	if q.Link != "" {
		l.line("  %s", q.Link)
	}
}

func (l *letter) testBooking(sheet *EvidenceSheet) {
	if sheet.TestBooking != "" {
		l.paragraph("Our test booking has the reference %s.", sheet.TestBooking)
	}
}

// Basis says how a stated price became the one that was compared. It is empty if the two are the same.
func Basis(q *parity.Quote) string {
	switch {
	case q.Sum != nil:
		return "Compared as " + q.Sum.String()
	case q.Total.Minor != 0 && q.Total != q.StatedPrice():
		return "Compared as " + q.Total.String()
	default:
		return ""
	}
}
