package hotel

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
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
	maxThreshold       = money.Minor(1_000_000_000_000)
)

// Rule says which findings a hotel's digests and its webhook URL hear of, and how.
type Rule struct {
	Enabled bool `json:"enabled" doc:"Alerting is on."`
	parity.AlertCriteria

	PayloadVersion PayloadVersion `json:"payloadVersion" enum:"1,3" required:"false" doc:"3 unless given."`
	SendClosed     bool           `json:"sendClosed" required:"false" doc:"Also send disparity.closed."`

	MaxNightsAhead     int `json:"maxNightsAhead" required:"false" doc:"No event for a later night. Zero is no limit."`
	MaxEventsPerMinute int `json:"maxEventsPerMinute" required:"false" doc:"The rest wait. Zero is no limit."`
}

// AlertRule is a rule and where its events go.
type AlertRule struct {
	Rule
	WebhookURL string `json:"webhookUrl" required:"false" doc:"Empty for none. Only administrators see all of it."`
}

// Reaches reports that a night is near enough for an event.
func (r Rule) Reaches(night, today chrono.Date) bool {
	return r.MaxNightsAhead == 0 || int(night-today) <= r.MaxNightsAhead
}

// AnnouncesClosing reports that a finding which has just changed gets a closing event. Only one that had an
// opening event does.
func (r Rule) AnnouncesClosing(finding *parity.Finding) bool {
	return r.SendClosed && finding.Alerted && finding.Status != parity.Open
}

// Threshold is the least gap a night, in the currency that it was set in.
func (r Rule) Threshold(own money.Currency) money.Amount {
	if r.MinDelta != 0 {
		return money.EUR.Amount(r.MinDelta)
	}
	return own.Amount(r.MinOwnDelta)
}

// SetThreshold is for a sum in the hotel's own currency. One in euros goes where programs have always read it.
func (r *Rule) SetThreshold(sum money.Amount) {
	r.MinDelta, r.MinOwnDelta = 0, sum.Minor
	if sum.Currency == money.EUR {
		r.MinDelta, r.MinOwnDelta = sum.Minor, 0
	}
}

func (r Rule) withDefaults() Rule {
	r.MinTrust = cmp.Or(r.MinTrust, parity.Confirmed)
	r.PayloadVersion = cmp.Or(r.PayloadVersion, Version3)
	if r.MinOwnDelta != 0 {
		r.MinDelta = 0 // a sum in the hotel's currency takes the place of the euros
	}

	var distinct []parity.Channel
	for _, seller := range r.Sellers {
		if !slices.Contains(distinct, seller) {
			distinct = append(distinct, seller)
		}
	}
	r.Sellers = distinct
	return r
}

func (r Rule) validate(own money.Currency) error {
	if err := CheckThreshold("minDeltaEurMinor", r.MinDelta, money.EUR); err != nil {
		return err
	}
	if err := CheckThreshold("minDeltaMinor", r.MinOwnDelta, own); err != nil {
		return err
	}
	if err := CheckSellers(r.Sellers); err != nil {
		return err
	}

	switch {
	case !slices.Contains([]PayloadVersion{0, Version1, Version3}, r.PayloadVersion):
		return fault.Field("payloadVersion", "must be 3 or 1")
	case r.MaxNightsAhead < 0 || r.MaxNightsAhead > maxNightsAhead:
		return fault.Field("maxNightsAhead", "must be from 0 to %d", maxNightsAhead)
	case r.MaxEventsPerMinute < 0 || r.MaxEventsPerMinute > maxEventsPerMinute:
		return fault.Field("maxEventsPerMinute", "must be from 0 to %d", maxEventsPerMinute)
	}
	return nil
}

// CheckThreshold refuses a least gap that is out of range, in the words of its currency.
func CheckThreshold(field string, sum money.Minor, in money.Currency) error {
	if sum < 0 {
		return fault.Field(field, "must be %s or more", in.Format(0))
	}
	if sum > maxThreshold {
		return fault.Field(field, "must be at most %s", in.Format(maxThreshold))
	}
	return nil
}

// CheckSellers refuses a list of sellers to watch that is too long, or names something else.
func CheckSellers(sellers []parity.Channel) error {
	if slices.Contains(sellers, parity.Direct) || slices.Contains(sellers, "") {
		return fault.Field("sellers", "may name only sellers")
	}
	return parity.AlertCriteria{Sellers: sellers}.Validate()
}

// Alerts is a hotel's alert rule as stored.
type Alerts struct {
	stored    *Rule // nil until a user saves one
	SealedURL []byte
}

const alertColumns = "alert_rule, webhook_url"

// columns lists where alertColumns go.
func (a *Alerts) columns() []any { return []any{store.JSON(&a.stored), &a.SealedURL} }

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

// IsOff reports that a user has turned alerting off. A hotel with no rule yet has not turned anything off.
func (a *Alerts) IsOff() bool { return a.HasRule() && !a.Rule().Enabled }

// AlertSetup is the little of a hotel that the sender reads for each attempt.
type AlertSetup struct {
	ID      ident.ID
	Account ident.ID
	Name    string
	Alerts
}

// AlertSetups reads hotels of any account, in no order.
func AlertSetups(ctx context.Context, q store.Querier, ids []ident.ID) ([]AlertSetup, error) {
	columns := func(s *AlertSetup) []any { return append([]any{&s.ID, &s.Account, &s.Name}, s.columns()...) }

	all, err := store.All(ctx, q, store.Unscoped, columns,
		`SELECT id, account_id, name, `+alertColumns+` FROM hotels WHERE id = ANY($1)`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading hotels' alert rules: %w", err)
	}
	return all, nil
}
