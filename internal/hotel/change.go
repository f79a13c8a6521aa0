package hotel

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// maxItemsLogged is how many added or removed items one entry of the audit log names.
const maxItemsLogged = 5

// ChangeSettings lets edit change a locked hotel's details, rooms, rate plans or taxes. It stores them if they are
// valid, and writes what changed to the audit log.
func (s *Setup) ChangeSettings(
	ctx context.Context, tx *store.Tx, actor account.Actor, now chrono.Instant, edit func(*Setup),
) error {
	before, formerCurrency := s.settingsInWords(), s.Currency
	edit(s)

	if s.Currency != formerCurrency {
		if err := s.refuseSumsIn(formerCurrency); err != nil {
			return err
		}
	}
	if err := s.saveSettings(ctx, tx); err != nil {
		return err
	}

	for i, after := range s.settingsInWords() {
		if slices.Equal(before[i].items, after.items) {
			continue
		}

		change := difference(before[i].items, after.items)
		if err := actor.AuditHotel(ctx, tx, now, s.ID, after.action, "%s: %s", s.Name, change); err != nil {
			return fmt.Errorf("logging a change of settings: %w", err)
		}
	}
	return nil
}

// refuseSumsIn keeps the sums in the settings from being read in a new currency: a city tax of 50 koruna would become
// one of 50 euros, and confirm undercuts that are none.
func (s *Setup) refuseSumsIn(former money.Currency) error {
	if slices.ContainsFunc(s.Taxes.Rules, parity.TaxRule.HasSum) {
		return fault.Field("currency",
			"cannot change while a tax or fee has a sum in %s; remove those, and enter them again afterwards", former)
	}
	if s.Rule().MinOwnDelta != 0 {
		return fault.Field("currency",
			"cannot change while the alert rule has a threshold in %s; set it to 0, and enter it again afterwards",
			former)
	}
	return nil
}

// difference says how a list of items has changed.
func difference(before, after []string) string {
	var parts []string
	if added := missingFrom(before, after); len(added) > 0 {
		parts = append(parts, "now "+firstOf(added))
	}
	if removed := missingFrom(after, before); len(removed) > 0 {
		parts = append(parts, "no longer "+firstOf(removed))
	}

	if len(parts) == 0 {
		return "the same items, in another order or number"
	}
	return strings.Join(parts, "; ")
}

func missingFrom(list, items []string) []string {
	listed := map[string]bool{}
	for _, item := range list {
		listed[item] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return listed[item] })
}

func firstOf(items []string) string {
	if len(items) <= maxItemsLogged {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:maxItemsLogged], "; "), len(items)-maxItemsLogged)
}
