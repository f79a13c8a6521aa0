package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

const (
	// The engine is held against Google on the stays of this many coming nights, if at least a few have both.
	nightsToVerify   = 60
	fewestVerifiable = 5
)

// engineProblems warns of an engine that disagrees with Google's official price on most nights. Its connector or its
// link may be wrong, and then so is every finding against it.
func (s *Service) engineProblems(ctx context.Context, actor account.Actor, h *Hotel) ([]Problem, error) {
	if h.Engine == nil || h.Google == nil {
		return nil, nil
	}

	verdicts := map[parity.Likeness]int{}
	today := h.Today(s.Now())
	err := s.Monitor.EachCurrent(ctx, actor, h.ID, today, today+nightsToVerify, func(current monitor.Current) error {
		for _, state := range current.Stays {
			verdicts[current.Rules.AgreesWithGoogle(state, parity.BookingEngine)]++
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	different := verdicts[parity.Different]
	verified := different + verdicts[parity.Same]
	if verified < fewestVerifiable || 2*different <= verified {
		return nil, nil
	}

	message := fmt.Sprintf("%s and your official price on Google disagree on %d of %d stays. "+
		"Hold what is read against your own site, and make sure of both links and of your taxes and fees.",
		h.Engine.Provider().Title, different, verified)
	return []Problem{{Kind: EngineDisagrees, Message: message}}, nil
}
