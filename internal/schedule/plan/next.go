package plan

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// SecondLookAfter is how long a new finding waits for its first follow-up.
const SecondLookAfter = 30 * time.Minute

const (
	shortestGap   = 6 * time.Hour // between routine reads of one stay
	neighbourhood = 2             // nights to either side of an undercut

	// Urgency is a read's age over the age that it should have. A night never read counts as this old.
	unreadAge       = 120 * day
	followUpUrgency = 1e6
)

// gap is how often a night is worth reading, given reads to spare: tonight every six hours, in three weeks daily.
func gap(nightsAhead chrono.Date) time.Duration {
	return shortestGap + shortestGap*time.Duration(nightsAhead)/7
}

// Next is the most urgent task that is due or else the first to come, whose Due may be Never. The plan
// also changes at midnight and with the findings, so a caller that waits should ask again now and then.
func (h *Hotel) Next(now chrono.Instant) Task {
	best := Task{Due: Never}
	for route := range routes {
		if h.Lanes[route].Left <= 0 {
			continue
		}
		s := survey{Hotel: h, route: route, now: now, today: now.Date(h.Zone), purse: h.purse(route, now), best: Task{Due: Never}}
		s.followUps()
		s.routine()
		// Urgency counts only within a route, or slow pages would hold up Google's first sweep.
		if s.best.Due < best.Due || s.best.Due == now && s.best.Reason == Confirmation {
			best = s.best
		}
	}
	return best
}

// survey looks for the best task on one route.
type survey struct {
	*Hotel
	route Route
	now   chrono.Instant
	today chrono.Date
	purse purse
	best  Task
}

func (s *survey) offer(stay parity.Stay, reason Reason, earliest chrono.Instant, urgency float64) {
	affordable, paced := s.purse.affords(reason)
	due := max(s.now, earliest, affordable, s.Lanes[s.route].NotBefore)
	if due > s.best.Due {
		return
	}
	if due = max(due, s.visit(s.route, stay).RetryAt); due < s.best.Due || due == s.best.Due && urgency > s.best.urgency {
		s.best = Task{Stay: stay, Route: s.route, Reason: reason, Due: due, paced: paced, urgency: urgency}
	}
}

func (s *survey) staleness(readAt chrono.Instant, wanted time.Duration) float64 {
	return float64(s.now-readAt) / float64(wanted.Milliseconds())
}

// followUps offers what each open finding needs next: a second look, the seller's page, or its daily read.
func (s *survey) followUps() {
	googleIsOut := s.Lanes[Google].Left <= 0 || s.Lanes[Google].NotBefore > s.now
	for _, f := range s.Findings {
		if f.Stay.Date < s.today || s.route == Pages && f.Seller != s.Seller {
			continue
		}
		ripe, last := f.DetectedAt.Add(SecondLookAfter), s.visit(s.route, f.Stay).At
		urgency := followUpUrgency - float64(f.Stay.Date-s.today)
		awaitsSecondLook := f.Route == Google && f.Trust == parity.SeenOnce && s.visit(Google, f.Stay).At < ripe
		switch {
		case s.route == Google && awaitsSecondLook:
			s.offer(f.Stay, SecondLook, ripe, urgency)
		case s.route == Pages && f.Route == Google && last < ripe && (!awaitsSecondLook || googleIsOut):
			s.offer(f.Stay, Confirmation, ripe, urgency)
		case s.route == f.Route:
			last = max(last, f.ReadAt)
			s.offer(f.Stay, Recheck, last.Add(day), s.staleness(last, shortestGap))
		}
	}
}

// routine offers every stay in range.
func (s *survey) routine() {
	undercut, drawnAt := map[stayKey]bool{}, map[stayKey]chrono.Instant{}
	for _, f := range s.Findings {
		undercut[keyOf(f.Stay)] = true
		for night := f.Stay.Date - neighbourhood; night <= f.Stay.Date+neighbourhood; night++ {
			key := keyOf(parity.Stay{Date: night, Occupancy: f.Stay.Occupancy})
			drawnAt[key] = max(drawnAt[key], f.DetectedAt)
		}
	}
	for ahead := range chrono.Date(s.Nights) {
		for _, guests := range s.PartySizes {
			stay := parity.Stay{Date: s.today + ahead, Occupancy: guests}
			switch last := s.visit(s.route, stay).At; {
			case last == 0:
				s.offer(stay, FirstRead, 0, float64(unreadAge)/float64(gap(ahead)))
			case undercut[keyOf(stay)]:
				s.offer(stay, Sweep, last.Add(max(day, gap(ahead))), s.staleness(last, max(day, gap(ahead))))
			case last < drawnAt[keyOf(stay)]:
				s.offer(stay, Neighbour, last.Add(shortestGap), s.staleness(last, shortestGap/3))
			default:
				s.offer(stay, Sweep, last.Add(gap(ahead)), s.staleness(last, gap(ahead)))
			}
		}
	}
}
