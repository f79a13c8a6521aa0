package hotel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/store"
)

// AlertRule reads a hotel's rule. Only an administrator gets the whole URL.
func (s *Service) AlertRule(ctx context.Context, actor account.Actor, id ident.ID) (AlertRule, error) {
	setup, err := FindSetup(ctx, s.DB, actor, account.Viewer, id)
	if err != nil {
		return AlertRule{}, err
	}

	rule := AlertRule{Rule: setup.Rule(), WebhookURL: s.webhookURL(setup)}
	if actor.Role != account.Admin {
		rule.WebhookURL = egress.Mask(rule.WebhookURL)
	}
	return rule, nil
}

// webhookURL takes a damaged URL for none, as the sender does, so that a user can set it again.
func (s *Service) webhookURL(setup *Setup) string {
	url, _ := s.Box.Open(setup.SealedURL)
	return url
}

// SetAlertRule replaces a hotel's rule. Only an administrator may change the URL; others send back what they saw.
func (s *Service) SetAlertRule(
	ctx context.Context, actor account.Actor, id ident.ID, rule AlertRule,
) (AlertRule, error) {
	rule.WebhookURL = strings.TrimSpace(rule.WebhookURL)

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := LockSetup(ctx, tx, actor, account.Member, id)
		if err != nil {
			return err
		}
		if err := rule.validate(setup.Currency); err != nil {
			return err
		}

		rule.Rule = rule.withDefaults()
		if err := s.saveURL(ctx, tx, actor, setup, rule.WebhookURL); err != nil {
			return err
		}
		return s.saveRule(ctx, tx, actor, setup, rule.Rule)
	})
	return rule, err
}

// CopyAlertRule gives other hotels the rule of one. withURL copies its webhook URL too.
func (s *Service) CopyAlertRule(
	ctx context.Context, actor account.Actor, from ident.ID, to []ident.ID, withURL bool,
) error {
	role := account.Member
	if withURL {
		role = account.Admin
	}
	model, err := FindSetup(ctx, s.DB, actor, role, from)
	if err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		// Locking in order of id keeps two copies from waiting for each other.
		for _, id := range slices.Compact(slices.Sorted(slices.Values(to))) {
			setup, err := LockSetup(ctx, tx, actor, role, id)
			if err != nil {
				return err
			}
			if model.Rule().MinOwnDelta != 0 && setup.Currency != model.Currency {
				return fault.New(fault.Invalid, "%s sells in %s, so a threshold of %s would mean another sum there",
					setup.Name, setup.Currency, model.Rule().Threshold(model.Currency))
			}

			if withURL {
				if err := s.saveURL(ctx, tx, actor, setup, s.webhookURL(model)); err != nil {
					return err
				}
			}
			if err := s.saveRule(ctx, tx, actor, setup, model.Rule()); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) saveURL(ctx context.Context, tx *store.Tx, actor account.Actor, setup *Setup, url string) error {
	current := s.webhookURL(setup)
	if actor.Role != account.Admin {
		if url != egress.Mask(current) {
			return fault.New(fault.Forbidden, "only an administrator may change the webhook URL")
		}
		return nil
	}

	// A URL that is no longer allowed must not keep the rest of the rule from being saved. No attempt uses it.
	if url == current {
		return nil
	}
	if _, err := s.Egress.Check(url); err != nil && url != "" {
		return fault.Field("webhookUrl", "%v", err)
	}

	_, err := tx.Exec(ctx, setup.Scope(), `UPDATE hotels SET webhook_url = $1 WHERE id IN ($hotels)`, s.Box.Seal(url))
	if err != nil {
		return fmt.Errorf("storing a webhook URL: %w", err)
	}
	shown := cmp.Or(egress.Mask(url), "removed")
	return actor.AuditHotel(ctx, tx, s.Now(), setup.ID, "webhook_url.changed", "%s: %s", setup.Name, shown)
}

func (s *Service) saveRule(ctx context.Context, tx *store.Tx, actor account.Actor, setup *Setup, rule Rule) error {
	changed, err := tx.Exec(ctx, setup.Scope(),
		`UPDATE hotels SET alert_rule = $1 WHERE id IN ($hotels) AND alert_rule IS DISTINCT FROM $1`, store.JSON(&rule))
	if err != nil {
		return fmt.Errorf("storing an alert rule: %w", err)
	}
	if changed == 0 {
		return nil
	}

	words := rule.inWords(setup.Currency)
	return actor.AuditHotel(ctx, tx, s.Now(), setup.ID, "alert_rule.changed", "%s: %s", setup.Name, words)
}

// inWords is the whole rule, for the audit log.
func (r Rule) inWords(own money.Currency) string {
	alerting := "off"
	if r.Enabled {
		alerting = "on"
	}
	sellers := make([]string, len(r.Sellers))
	for i, seller := range r.Sellers {
		sellers[i] = string(seller)
	}

	// A currency's sign is kept for the hotel's own money.
	threshold := r.Threshold(own)
	sum := threshold.String()
	if threshold.Currency != own {
		sum = fmt.Sprintf("%s %s", threshold.Currency.Decimal(threshold.Minor), threshold.Currency)
	}

	parts := []string{
		"alerting " + alerting,
		"sellers: " + cmp.Or(strings.Join(sellers, ", "), "all"),
		fmt.Sprintf("cheaper by at least %s and %s%%", sum, r.MinDeltaPct),
		"least trust: " + strings.ReplaceAll(r.MinTrust.String(), "_", " "),
		fmt.Sprintf("payload version %d", r.PayloadVersion),
	}
	if r.SendClosed {
		parts = append(parts, "also when a finding closes")
	}
	if r.MaxNightsAhead > 0 {
		parts = append(parts, fmt.Sprintf("nights ahead: up to %d", r.MaxNightsAhead))
	}
	if r.MaxEventsPerMinute > 0 {
		parts = append(parts, fmt.Sprintf("events a minute: up to %d", r.MaxEventsPerMinute))
	}
	return strings.Join(parts, "; ")
}
