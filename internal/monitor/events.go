package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// saveFindingsAndEvents drafts the changed findings, and the deliveries that they call for.
func (s *Service) saveFindingsAndEvents(_ context.Context, c *change) error {
	now := s.Now()

	// Deciding on an event marks the finding, so it comes before the finding is saved.
	events := c.events(now)
	c.result.Events = len(events)

	if err := c.ledger.Save(now); err != nil {
		return err
	}
	c.draft.Add(c.hotel.SaveActivity)
	return s.Sender.Enqueue(c.draft, c.hotel.Hotel, now, events)
}

func (c *change) events(now chrono.Instant) []alert.Notice {
	rule, sending, today := c.hotel.Rule(), c.hotel.Sending(), c.today()

	var events []alert.Notice
	for _, entry := range c.ledger.Changed {
		switch {
		case rule.Alert(entry.Finding.Finding, sending && rule.Reaches(entry.Stay.Date, today), now):
			events = append(events, alert.Notice{Event: alert.DisparityOpened, Finding: entry.ID})
		case entry.Status != parity.Open && entry.Alerted && sending && rule.SendClosed:
			events = append(events, alert.Notice{Event: alert.DisparityClosed, Finding: entry.ID})
		}
	}
	return events
}
