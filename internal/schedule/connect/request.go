package connect

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/source"
)

// CauseOf is source.CauseOf that also knows BudgetUsedUp.
func CauseOf(err error) source.Cause {
	if errors.Is(err, errBudgetUsedUp) {
		return BudgetUsedUp
	}
	return source.CauseOf(err)
}

// IsKeyProblem reports a cause that lies with the provider's key, and so says nothing about the hotel or the stay.
func IsKeyProblem(cause source.Cause) bool {
	return cause == source.BadKey || cause == source.QuotaUsedUp || cause == BudgetUsedUp
}

// request is the only way to a provider that can cost money. The cost is counted before the request is sent, so
// neither a crash nor another node can take the spend past the budget.
func (s *Service) request(
	ctx context.Context, h *Hotel, provider *source.Provider, cost int, send func(*source.Connection) error,
) error {
	k, err := findKey(ctx, s.DB, h.Scope(), provider)
	if err != nil {
		return err
	}
	if k.pausedUntil > s.Now() {
		return provider.CleanError(source.Fail(k.pausedFor, "so it is paused"), nil)
	}
	connection, err := s.connect(k)
	if err != nil {
		return err
	}

	month := monthOf(s.Now())
	if err := s.charge(ctx, h, k, month, cost); err != nil {
		return err
	}
	sendErr := send(connection)

	// What the provider said is recorded even if the caller has gone meanwhile.
	ctx = context.WithoutCancel(ctx)
	answered := sendErr == nil || source.CauseOf(sendErr) == source.NoPrices
	if answered && k.pausedFor != "" {
		if err := s.resume(ctx, k); err != nil {
			return err
		}
	}

	failure, failed := errors.AsType[*source.Error](sendErr)
	if !failed {
		return sendErr
	}

	if err := s.pauseFor(ctx, k, failure.Cause); err != nil {
		return err
	}
	if failure.Unbilled {
		if err := s.charge(ctx, h, k, month, -cost); err != nil {
			return err
		}
	}
	return sendErr
}
