package alert

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/alert/chat"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// caseEvents are in the order in which a message lists them.
var caseEvents = []payload.Event{payload.CaseOpened, payload.CaseWorsened, payload.CaseClosed}

var caseEventWords = map[payload.Event]string{
	payload.CaseOpened:   "new",
	payload.CaseWorsened: "worse",
	payload.CaseClosed:   "closed",
}

var trustWords = map[parity.Trust]string{
	parity.SeenOnce:  "Seen once, and not confirmed.",
	parity.SeenTwice: "Seen twice on Google, and not confirmed on the seller’s page.",
	parity.Confirmed: "Confirmed.",
}

var endingWords = map[parity.Status]string{
	parity.Fixed:         "fixed",
	parity.NotReproduced: "not shown on the seller’s page",
	parity.Lapsed:        "no longer listed on Google",
	parity.Expired:       "past",
	parity.Dismissed:     "dismissed",
	parity.Withdrawn:     "withdrawn",
}

// message puts a request's deliveries into words, for chat and e-mail.
func (s *Sender) message(ctx context.Context, r *request) (chat.Message, error) {
	if r.deliveries[0].event == payload.WebhookTest {
		test := chat.Item{
			Headline: "This is a test of the destination “" + r.to.name + "”",
			Lines:    []string{"Alerts will arrive here when a seller undercuts one of its hotels."},
			Link:     chat.Link{Label: "Open StayParity", URL: s.Links.Home()},
		}
		return chat.Message{Title: "A test from StayParity", Items: []chat.Item{test}}, nil
	}

	news := slices.SortedStableFunc(slices.Values(r.deliveries), func(a, b *dueDelivery) int {
		return cmp.Compare(slices.Index(caseEvents, a.event), slices.Index(caseEvents, b.event))
	})
	message := chat.Message{Title: tallyOf(news), Total: len(news), QueueURL: s.Links.Home()}

	for _, d := range news[:min(len(news), chat.MaxItems)] {
		summary, err := s.summarise(ctx, r.to, d)
		if err != nil {
			return chat.Message{}, err
		}

		item := caseItem(d, summary)
		item.Link = chat.Link{Label: "Open the case", URL: s.Links.Case(d.caseID)}
		message.Items = append(message.Items, item)
	}

	if len(news) == 1 {
		message.Title = message.Items[0].Headline
	}
	return message, nil
}

// tallyOf is such as "Undercuts: 2 new, 1 closed".
func tallyOf(news []*dueDelivery) string {
	counts := map[payload.Event]int{}
	for _, d := range news {
		counts[d.event]++
	}

	var parts []string
	for _, event := range caseEvents {
		if counts[event] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[event], caseEventWords[event]))
		}
	}
	return "Undercuts: " + strings.Join(parts, ", ")
}

func caseItem(d *dueDelivery, summary *caseSummary) chat.Item {
	seller := summary.widest.Seller.Name()
	gaps := prose.Span(summary.leastGap, summary.widest.Latest.DeltaPct())
	nights := prose.Count(len(summary.nights), "night")

	if d.event == payload.CaseClosed {
		return chat.Item{
			Headline: fmt.Sprintf("%s: the case against %s is closed", d.hotel.Name, seller),
			Lines: []string{
				fmt.Sprintf("It had shown as %s cheaper on %s, %s.", gaps, nights, summary.nightsInWords()),
				summary.endingInWords(),
			},
		}
	}

	verb := "is"
	if d.event == payload.CaseWorsened {
		verb = "is now"
	}
	item := chat.Item{
		Headline: fmt.Sprintf("%s: %s %s %s cheaper on %s", d.hotel.Name, seller, verb, gaps, nights),
		Lines:    []string{summary.pricesInWords() + " " + trustWords[summary.widest.Latest.Trust]},
	}
	if len(summary.nights) > 1 {
		item.Lines = slices.Insert(item.Lines, 0, "Nights: "+summary.nightsInWords()+".")
	}

	nextStep := "Next step: " + summary.cause.NextStep
	if summary.cause.Cause != cause.Unknown {
		nextStep = summary.cause.Label + ". " + nextStep
	}
	item.Lines = append(item.Lines, nextStep)
	return item
}

func (s *caseSummary) nightsInWords() string {
	first, last := s.nights[0], s.nights[len(s.nights)-1]
	if first == last {
		return prose.Day(first)
	}
	return prose.Day(first) + " to " + prose.Day(last)
}

// pricesInWords is such as "Fri 5 Feb, 2 guests: €180.00 against your €200.00 a night."
func (s *caseSummary) pricesInWords() string {
	stay, undercut := s.widest.Stay, &s.widest.Latest
	prices := undercut.Prices()

	words := prose.Day(stay.Date)
	if stay.Nights > 1 {
		words += " for " + prose.Count(stay.Nights, "night")
	}
	words += fmt.Sprintf(", %s: %s against your %s a night",
		prose.Count(stay.Occupancy, "guest"), prices.Seller, prices.Direct)

	if undercut.Direct.Sum != nil || undercut.Seller.Sum != nil {
		words += ", with your taxes and fees added"
	}
	return words + "."
}

// endingInWords is such as "Findings: 2 fixed, 1 past."
func (s *caseSummary) endingInWords() string {
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(s.closings)) {
		parts = append(parts, fmt.Sprintf("%d %s", s.closings[status], endingWords[status]))
	}

	if len(parts) == 0 {
		return "It was dismissed."
	}
	return "Findings: " + strings.Join(parts, ", ") + "."
}
