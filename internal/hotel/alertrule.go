package hotel

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// PayloadVersion is the form of a webhook's body.
type PayloadVersion int

// The payload versions.
const (
	Version1 PayloadVersion = 1
	Version3 PayloadVersion = 3
)

// Limits on an alert rule.
const (
	maxNightsAhead     = 3650
	maxEventsPerMinute = 6000
)

// Rule says which findings a hotel hears of, and how.
type Rule struct {
	Enabled bool `json:"enabled" doc:"Alerting is on."`
	parity.AlertCriteria
	PayloadVersion     PayloadVersion `json:"payloadVersion" enum:"1,3" required:"false" doc:"3 unless given."`
	SendClosed         bool           `json:"sendClosed" required:"false" doc:"Also send disparity.closed."`
	MaxNightsAhead     int            `json:"maxNightsAhead" required:"false" doc:"Send no event for a night more than this many days away. Zero is no limit."`
	MaxEventsPerMinute int            `json:"maxEventsPerMinute" required:"false" doc:"Space requests out to this many a minute; none is dropped. Zero is no limit."`
}

// AlertRule is a rule and where its events go.
type AlertRule struct {
	Rule
	WebhookURL string `json:"webhookUrl" required:"false" doc:"Empty turns webhooks off. A member sees it without its path and query, and sends that back unchanged."`
}

// Alerts is a hotel's alert rule as stored.
type Alerts struct {
	stored    *Rule
	SealedURL []byte
}

// AlertsColumns are the columns of hotels that Alerts.Columns reads.
const AlertsColumns = "alert_rule, webhook_url"

// Columns lists where AlertsColumns go.
func (a *Alerts) Columns() []any { return []any{store.JSON(&a.stored), &a.SealedURL} }

// HasRule reports that a user has set alerts up.
func (a *Alerts) HasRule() bool { return a.stored != nil }

// Rule is the stored rule or, before there is one, the default with alerting off.
func (a *Alerts) Rule() Rule {
	if a.stored == nil {
		return Rule{}.withDefaults()
	}
	return *a.stored
}

// Sending reports that alerting is on and a webhook URL is set.
func (a *Alerts) Sending() bool { return a.Rule().Enabled && len(a.SealedURL) > 0 }

// Reaches reports that a night is near enough for an event.
func (r Rule) Reaches(night, today chrono.Date) bool {
	return r.MaxNightsAhead == 0 || int(night-today) <= r.MaxNightsAhead
}

func (r Rule) withDefaults() Rule {
	r.MinTrust = cmp.Or(r.MinTrust, parity.Confirmed)
	r.PayloadVersion = cmp.Or(r.PayloadVersion, Version3)
	var sellers []parity.Channel
	for _, seller := range r.Sellers {
		if !slices.Contains(sellers, seller) {
			sellers = append(sellers, seller)
		}
	}
	r.Sellers = sellers
	return r
}

func (r Rule) validate() error {
	switch {
	case !slices.Contains([]PayloadVersion{0, Version1, Version3}, r.PayloadVersion):
		return fault.Field("payloadVersion", "must be 3 or 1")
	case slices.Contains(r.Sellers, parity.Direct) || slices.Contains(r.Sellers, ""):
		return fault.Field("sellers", "may name only sellers")
	case r.MaxNightsAhead < 0 || r.MaxNightsAhead > maxNightsAhead:
		return fault.Field("maxNightsAhead", "must be from 0 to %d", maxNightsAhead)
	case r.MaxEventsPerMinute < 0 || r.MaxEventsPerMinute > maxEventsPerMinute:
		return fault.Field("maxEventsPerMinute", "must be from 0 to %d", maxEventsPerMinute)
	}
	return r.Validate()
}

// AlertRule reads a hotel's rule. A member gets the URL masked.
func (s *Service) AlertRule(ctx context.Context, actor account.Actor, id ident.ID) (AlertRule, error) {
	setup, err := s.Setup(ctx, actor, id)
	if err != nil {
		return AlertRule{}, err
	}
	return AlertRule{setup.Rule(), shownTo(actor, s.webhookURL(setup))}, nil
}

// webhookURL takes a damaged URL for none, as the sender does, so that a user can set it again.
func (s *Service) webhookURL(setup *Setup) string {
	url, _ := s.Box.Open(setup.SealedURL)
	return url
}

func shownTo(actor account.Actor, url string) string {
	if actor.Role == account.Admin {
		return url
	}
	return egress.Mask(url)
}

// SetAlertRule replaces a hotel's rule. Only an administrator may change the URL.
func (s *Service) SetAlertRule(ctx context.Context, actor account.Actor, id ident.ID, rule AlertRule) (AlertRule, error) {
	rule.WebhookURL = strings.TrimSpace(rule.WebhookURL)
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := LockSetup(ctx, tx, actor, account.Member, id)
		if err != nil {
			return err
		}
		if err := rule.validate(); err != nil {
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
func (s *Service) CopyAlertRule(ctx context.Context, actor account.Actor, from ident.ID, to []ident.ID, withURL bool) error {
	model, err := s.AlertRule(ctx, actor, from)
	if err != nil {
		return err
	}
	if withURL {
		if err := actor.Require(account.Admin); err != nil {
			return err
		}
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		// Locking in order of id keeps two copies from waiting for each other.
		for _, id := range slices.Compact(slices.Sorted(slices.Values(to))) {
			setup, err := LockSetup(ctx, tx, actor, account.Member, id)
			if err == nil && withURL {
				err = s.saveURL(ctx, tx, actor, setup, model.WebhookURL)
			}
			if err == nil {
				err = s.saveRule(ctx, tx, actor, setup, model.Rule)
			}
			if err != nil {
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
	if _, err := s.Egress.Check(url); err != nil && url != "" {
		return fault.Field("webhookUrl", "%v", err)
	}
	if url == current {
		return nil
	}
	if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE hotels SET webhook_url = $2 WHERE id = $1`, setup.ID, s.Box.Seal(url)); err != nil {
		return err
	}
	return actor.Audit(ctx, tx, s.Now(), "webhook_url.changed", "%s: %s", setup.Name, cmp.Or(egress.Mask(url), "removed"))
}

func (s *Service) saveRule(ctx context.Context, tx *store.Tx, actor account.Actor, setup *Setup, rule Rule) error {
	text, err := json.Marshal(rule)
	if err != nil {
		return err
	}
	changed, err := tx.Exec(ctx, store.Unscoped, `UPDATE hotels SET alert_rule = $2 WHERE id = $1 AND alert_rule IS DISTINCT FROM $2`, setup.ID, string(text))
	if err != nil || changed == 0 {
		return err
	}
	return actor.Audit(ctx, tx, s.Now(), "alert_rule.changed", "%s: %s", setup.Name, rule.inWords())
}
