package report

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Leak is a way in which a hotel loses a stay's bookings to a seller that is no undercut. Leaks come from
// current prices, and never become findings or events.
type Leak struct {
	parity.Leak
	Stay parity.Stay
}

// LeakCount is how many coming stays have a kind of leak.
type LeakCount struct {
	Kind     parity.LeakKind
	Label    string
	NextStep string
	Stays    int
}

var leakWords = map[parity.LeakKind]struct{ label, nextStep string }{
	parity.BetterRoom: {
		label:    "A better room for less",
		nextStep: "Check which of your rates the seller's room is linked to, and whether you meant that.",
	},
	parity.BetterTerms: {
		label:    "Better terms for less",
		nextStep: "Check the meals and cancellation terms of the seller's rate plan, or offer the same yourself.",
	},
	parity.SellsWhenSoldOut: {
		label:    "Still on sale while you are sold out",
		nextStep: "Close the night at the seller before you are overbooked, or open it again on your own site.",
	},
	parity.MemberPrice: {
		label:    "A member price below yours",
		nextStep: "Offer your own members as much, or leave the seller's loyalty programme.",
	},
	parity.MobilePrice: {
		label:    "A mobile price below yours",
		nextStep: "Offer as much on your own site, or end the seller's mobile rate.",
	},
	parity.TaxDisplay: {
		label:    "The same price, shown with less tax",
		nextStep: "Compare the taxes and fees set up at the seller with your own. One is probably missing there.",
	},
	parity.MinStayIgnored: {
		label:    "Your minimum stay is ignored",
		nextStep: "Send your restrictions to the seller again from your channel manager, and check that it takes them.",
	},
}

// LeakLabel is a kind of leak as a heading.
func LeakLabel(kind parity.LeakKind) string { return leakWords[kind].label }

// leakingStay is the kinds of leak that were noted on a stay when it was written.
type leakingStay struct {
	arrival chrono.Date
	kinds   parity.LeakSet
}

func (l leakingStay) has(kind parity.LeakKind) bool { return l.kinds&kind.Set() != 0 }

func (s *Service) leakingStays(ctx context.Context, h hotel.Hotel) ([]leakingStay, error) {
	columns := func(l *leakingStay) []any { return []any{&l.arrival, &l.kinds} }

	stays, err := store.All(ctx, s.DB, h.Scope(), columns, `
		SELECT stay_date, leaks FROM stays
		WHERE hotel_id IN ($hotels) AND stay_date >= $1 AND leaks > 0
		ORDER BY stay_date`, h.Today(s.Now()))
	if err != nil {
		return nil, fmt.Errorf("listing the stays with leaks: %w", err)
	}
	return stays, nil
}

// LeakCounts counts a hotel's coming stays for every kind of leak, even one that it does not have.
func (s *Service) LeakCounts(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]LeakCount, error) {
	h, err := s.findHotel(ctx, actor, hotelID)
	if err != nil {
		return nil, err
	}
	stays, err := s.leakingStays(ctx, h)
	if err != nil {
		return nil, err
	}

	counts := make([]LeakCount, len(parity.LeakKinds))
	for i, kind := range parity.LeakKinds {
		counts[i] = LeakCount{Kind: kind, Label: leakWords[kind].label, NextStep: leakWords[kind].nextStep}
		for _, stay := range stays {
			if stay.has(kind) {
				counts[i].Stays++
			}
		}
	}
	return counts, nil
}

// nightsAtATime is how many arrival dates are in memory at once. One can have thousands of offers.
const nightsAtATime = 7

// Leaks pages through the leaks of a hotel's coming stays, nearest first. An empty kind is all kinds.
func (s *Service) Leaks(
	ctx context.Context, actor account.Actor, hotelID ident.ID, kind parity.LeakKind, page store.Page,
) (store.List[Leak], error) {
	h, err := s.findHotel(ctx, actor, hotelID)
	if err != nil {
		return store.List[Leak]{}, err
	}
	if kind != "" && !slices.Contains(parity.LeakKinds, kind) {
		return store.List[Leak]{}, fault.Field("kind", "is not a kind of leak")
	}
	start, err := parseLeakCursor(page.Cursor)
	if err != nil {
		return store.List[Leak]{}, err
	}

	stays, err := s.leakingStays(ctx, h)
	if err != nil {
		return store.List[Leak]{}, err
	}
	var arrivals []chrono.Date
	for _, stay := range stays {
		if stay.arrival >= start.arrival && (kind == "" || stay.has(kind)) {
			arrivals = append(arrivals, stay.arrival)
		}
	}

	pager := leakPager{start: start, size: page.Size()}
	for some := range slices.Chunk(slices.Compact(arrivals), nightsAtATime) {
		current, err := s.Monitor.CurrentOn(ctx, actor, hotelID, some)
		if err != nil {
			return store.List[Leak]{}, err
		}
		if pager.addAll(leaksOf(current, kind)); pager.list.Next != nil {
			break
		}
	}
	return pager.list, nil
}

func leaksOf(current monitor.Current, kind parity.LeakKind) []Leak {
	var leaks []Leak
	for _, state := range current.Stays {
		for _, leak := range current.Rules.Leaks(state) {
			if kind == "" || leak.Kind == kind {
				leaks = append(leaks, Leak{Leak: leak, Stay: state.Stay})
			}
		}
	}
	return leaks
}

// leakPager fills a page from leaks that come in order.
type leakPager struct {
	start leakCursor
	size  int
	at    leakCursor // of the next leak
	list  store.List[Leak]
}

// addAll stops, and sets the list's cursor, at the first leak that the page has no room for.
func (p *leakPager) addAll(leaks []Leak) {
	for _, leak := range leaks {
		if leak.Stay.Date != p.at.arrival {
			p.at = leakCursor{arrival: leak.Stay.Date}
		}
		if len(p.list.Items) == p.size {
			p.list.Next = new(p.at.String())
			return
		}

		if p.at.arrival > p.start.arrival || p.at.skipped >= p.start.skipped {
			p.list.Items = append(p.list.Items, leak)
		}
		p.at.skipped++
	}
}

// leakCursor is where a page starts. Leaks have no ids, so it counts those of its date that came before.
type leakCursor struct {
	arrival chrono.Date
	skipped int
}

func (c leakCursor) String() string { return c.arrival.String() + "." + strconv.Itoa(c.skipped) }

func parseLeakCursor(text string) (leakCursor, error) {
	if text == "" {
		return leakCursor{}, nil
	}

	dateText, countText, _ := strings.Cut(text, ".")
	arrival, badDate := chrono.ParseDate(dateText)
	skipped, badCount := strconv.Atoi(countText)
	if badDate != nil || badCount != nil {
		return leakCursor{}, fault.Field("cursor", "is not one that this list gave out")
	}
	return leakCursor{arrival: arrival, skipped: skipped}, nil
}
