package exchange

import (
	"context"
	"fmt"
	"math/big"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
)

const (
	// plausiblePercent is how far an account's own rate may lie from a known one without a question.
	plausiblePercent = 10

	// referenceDays is how old a rate may be and still show that another is far off.
	referenceDays = 90
)

// Doubt says why a rate that is about to be saved may be a mistake, such as an inverted one. It is empty for a
// rate near the published one or, without that, near the account's last, and for one with nothing to go by.
func (s *Service) Doubt(ctx context.Context, actor account.Actor, key money.RateKey, rate money.Rate) (string, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return "", err
	}

	if err := s.fetch(ctx, []money.RateKey{key}, checkTimeout); err != nil {
		return "", err
	}

	var needs Needs
	needs.Add(key.Currency, key.Day)
	needs.Add(key.Currency, key.Day-referenceDays)
	known, err := Load(ctx, s.DB, actor.Scope(), needs)
	if err != nil {
		return "", err
	}

	reference, whose := latestWithin(known.Published, key, referenceDays), "the published rate"
	if reference == "" {
		reference, whose = latestWithin(known.Own, key, referenceDays), "your last rate"
	}

	switch {
	case reference == "" || isNear(exact(rate), exact(reference)):
		return "", nil
	case isNear(new(big.Rat).Inv(exact(rate)), exact(reference)):
		return fmt.Sprintf("%s looks inverted: %s is %s %s for one euro", rate, whose, reference, key.Currency), nil
	default:
		return fmt.Sprintf("%s is far from %s, %s %s for one euro", rate, whose, reference, key.Currency), nil
	}
}

// exact takes a rate that money.ParseRate gave.
func exact(rate money.Rate) *big.Rat {
	number, _ := money.ParseDecimal(string(rate))
	return number
}

func isNear(rate, reference *big.Rat) bool {
	ratio := new(big.Rat).Quo(rate, reference)
	return ratio.Cmp(big.NewRat(100-plausiblePercent, 100)) >= 0 &&
		ratio.Cmp(big.NewRat(100+plausiblePercent, 100)) <= 0
}
