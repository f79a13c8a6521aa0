package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// Stoppage is a source that an account's administrators must see to.
type Stoppage struct {
	Account ident.ID
	Key     string // the same for as long as this stoppage lasts
	Message string
}

// failuresToReport in a row take about a day, given the waits between them.
const failuresToReport = 10

// AllAccounts takes the place of one account's id in Stopped.
const AllAccounts ident.ID = 0

// ofAccount is the condition for the rows of the account $1.
const ofAccount = `CAST($1 AS BIGINT) IN (0, account_id)`

// Stopped lists an account's paused keys, and the providers that keep failing for some hotel of it.
func (s *Service) Stopped(ctx context.Context, accountID ident.ID) ([]Stoppage, error) {
	return s.stoppages(ctx, accountID, failuresToReport)
}

// Failing is Stopped for someone who asks now: it lists a provider as soon as its hotel's own page calls it failing.
func (s *Service) Failing(ctx context.Context, accountID ident.ID) ([]Stoppage, error) {
	return s.stoppages(ctx, accountID, failuresToWait)
}

func (s *Service) stoppages(ctx context.Context, accountID ident.ID, minFailures int) ([]Stoppage, error) {
	paused, err := keys.All(ctx, s.DB, store.Unscoped,
		`WHERE `+ofAccount+` AND paused_for <> '' ORDER BY account_id, provider`, accountID)
	if err != nil {
		return nil, fmt.Errorf("listing the paused keys: %w", err)
	}

	stopped, err := s.failingProviders(ctx, accountID, minFailures)
	if err != nil {
		return nil, err
	}
	for _, k := range paused {
		stopped = append(stopped, Stoppage{
			Account: k.account,
			Key:     fmt.Sprintf("%s/%s/%d", k.providerName, k.pausedFor, k.pausedAt),
			Message: k.pause().Message,
		})
	}
	return stopped, nil
}

func (s *Service) failingProviders(ctx context.Context, accountID ident.ID, minFailures int) ([]Stoppage, error) {
	failing, err := links.All(ctx, s.DB, store.Unscoped, `
		WHERE (hotel_id, provider) IN (
			SELECT min(hotel_id), provider FROM source_links
			WHERE `+ofAccount+` AND failures >= $2 AND last_failure <> $3
			GROUP BY account_id, provider)`,
		accountID, minFailures, source.NoPrices)
	if err != nil {
		return nil, fmt.Errorf("listing the failing links: %w", err)
	}

	var stopped []Stoppage
	for _, link := range failing {
		h, err := hotel.Find(ctx, s.DB, account.System(link.account), account.Viewer, link.hotel)
		if err != nil {
			return nil, err
		}
		stopped = append(stopped, Stoppage{
			Account: link.account,
			Key:     link.ProviderName + "/failing",
			Message: fmt.Sprintf("%s keeps failing for %s. Its Check log says why; other hotels may be affected too.",
				link.Provider().Title, h.Name),
		})
	}
	return stopped, nil
}
