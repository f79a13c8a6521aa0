package monitor

import (
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Look is a check of one stay whose readings depend on what is stored. Readings and Accept are asked again
// if the hotel changes meanwhile.
type Look interface {
	Readings(*parity.Rules, *parity.StayState) ([]parity.Reading, error)
	// Accept may refuse what the rules made of the readings, and then nothing is stored.
	Accept(changed []*parity.Finding) error
	// Save adds to the check's transaction.
	Save(context.Context, *store.Tx) error
}

// CheckLook is Check for a look whose new prices are in one currency.
func (s *Service) CheckLook(ctx context.Context, actor account.Actor, hotelID ident.ID, stay parity.Stay, currency money.Currency, look Look) (Result, error) {
	var needs exchange.Needs
	needs.Add(currency, s.Now().Date(time.UTC))
	return s.check(ctx, actor, hotelID, []parity.Stay{stay}, needs, func(c *change) error {
		readings, err := look.Readings(c.rules, c.state(stay))
		if err != nil {
			return err
		}
		stays, err := s.Validate(readings)
		if err != nil {
			return err
		}
		outcome := c.rules.Apply(c.state(stay), stays[0].Readings)
		if err := look.Accept(outcome.Findings); err != nil {
			return err
		}
		c.note(stay, outcome)
		c.draft.Add(look.Save)
		return nil
	})
}
