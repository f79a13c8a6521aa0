package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
)

// saveFindingsAndEvents drafts the changed findings, and the deliveries that they call for.
func (s *Service) saveFindingsAndEvents(ctx context.Context, c *change) error {
	now := s.Now()

	// Deciding on an event marks the finding, so it comes before the finding is saved.
	events := c.events(now)

	if err := c.ledger.Save(now); err != nil {
		return err
	}

	queued, err := s.Sender.Announce(ctx, c.draft, alert.Change{
		Hotel:       c.hotel.Hotel,
		Findings:    c.ledger.Changed,
		ClosedCases: c.ledger.ClosedCases(),
		ForWebhook:  events,
		At:          now,
		Corrects:    c.lostReadings || c.recompared,
	})
	c.result.Events = queued
	return err
}

// events is what the hotel's own alert rule sends to its webhook URL.
func (c *change) events(now chrono.Instant) []alert.FindingEvent {
	rule := c.hotel.Rule()
	sending := c.hotel.Sending()
	today := c.today()

	var events []alert.FindingEvent
	for _, entry := range c.ledger.Changed {
		maySend := sending && rule.Reaches(entry.Stay.Date, today)
		getsOpeningEvent := rule.DecideEvent(entry.Finding.Finding, maySend, now)

		switch {
		case getsOpeningEvent:
			events = append(events, alert.FindingEvent{Event: payload.DisparityOpened, Finding: entry.ID})
		case sending && rule.AnnouncesClosing(entry.Finding.Finding):
			events = append(events, alert.FindingEvent{Event: payload.DisparityClosed, Finding: entry.ID})
		}
	}
	return events
}
