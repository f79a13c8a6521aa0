package parity

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// alertWithin keeps an old file from raising alarms about prices that are long gone.
const alertWithin = 24 * time.Hour

// Thresholds is how much cheaper a seller must be, a night. All must be met.
type Thresholds struct {
	MinDelta    money.Minor   `json:"minDeltaEurMinor" required:"false" doc:"Cheaper by at least this many euro cents a night."`
	MinOwnDelta money.Minor   `json:"minDeltaMinor,omitzero" doc:"Or by this much a night in the hotel's currency, in its minor unit."`
	MinDeltaPct money.Percent `json:"minDeltaPct" required:"false" doc:"And by at least this share of the direct price."`
}

// MetBy judges on exact figures, not on the rounded percentage. Without a rate, no sum in euros is met.
func (t Thresholds) MetBy(u *Undercut) bool {
	return t.mayBeMetBy(u) && (t.MinDelta == 0 || u.hasEuros())
}

// mayBeMetBy is MetBy, apart from a sum in euros that cannot be judged yet.
func (t Thresholds) mayBeMetBy(u *Undercut) bool {
	nights := money.Minor(max(u.Direct.Nights, 1))
	switch {
	case t.MinDeltaPct.Compare(u.totalGap(), u.Direct.Total.Minor) < 0:
		return false
	case u.totalGap() < t.MinOwnDelta*nights:
		return false
	case u.Direct.Total.Currency == money.EUR:
		return u.totalGap() >= t.MinDelta*nights
	}
	return !u.hasEuros() || u.EuroGap() >= t.MinDelta
}

// AlertCriteria is which findings a hotel wants to hear of.
type AlertCriteria struct {
	Thresholds
	Sellers  []Channel `json:"sellers" required:"false" doc:"The sellers to watch. An empty list watches all."`
	MinTrust Trust     `json:"minTrust" required:"false"`
}

// Validate refuses criteria that no finding could be judged by.
func (c AlertCriteria) Validate() error {
	if err := checkSum("minDeltaEurMinor", c.MinDelta); err != nil {
		return err
	}
	if err := checkSum("minDeltaMinor", c.MinOwnDelta); err != nil {
		return err
	}
	return checkCount("sellers", len(c.Sellers), MaxDefinitions)
}

// Watches reports whether a seller's findings are wanted.
func (c AlertCriteria) Watches(seller Channel) bool {
	return len(c.Sellers) == 0 || slices.Contains(c.Sellers, seller)
}

// covers reports a finding of a watched seller whose trust is high enough.
func (c AlertCriteria) covers(finding *Finding) bool {
	return c.Watches(finding.Seller) && finding.Latest.Trust >= cmp.Or(c.MinTrust, Confirmed)
}

// Wants reports whether a finding is worth an alert now: it is open, meets the criteria, and was seen lately.
func (c AlertCriteria) Wants(finding *Finding, now chrono.Instant) bool {
	return finding.Status == Open &&
		c.covers(finding) &&
		c.MetBy(&finding.Latest) &&
		now.Sub(finding.Latest.At) < alertWithin
}

// Matters reports whether a finding is of a watched seller and over the thresholds, whatever its trust and age.
// A sum in euros that cannot be judged for lack of a rate holds nothing back.
func (c AlertCriteria) Matters(finding *Finding) bool {
	return c.Watches(finding.Seller) && c.mayBeMetBy(&finding.Latest)
}

// DecideEvent is called once for each finding that a check changed, when the check ends. It reports whether the finding
// gets its one event now, and notes on the finding what later checks need to know. sending says that there is
// somewhere to send it.
func (c AlertCriteria) DecideEvent(finding *Finding, sending bool, now chrono.Instant) bool {
	if finding.Status != Open || finding.Alerted {
		return false
	}

	evidence := &finding.Latest
	if !c.mayBeMetBy(evidence) {
		finding.WasUnder = true
		finding.setEventIsDue(false)
		return false
	}

	isRecent := now.Sub(evidence.At) < alertWithin || evidence.EventIsDue
	isDue := sending && c.covers(finding) && isRecent

	// An event has euro fields, so it waits for their rate, however long that takes.
	finding.Alerted = isDue && evidence.hasEuros()
	finding.setEventIsDue(isDue && !finding.Alerted)
	return finding.Alerted
}

// AwaitsRate reports that the finding's event will be sent as soon as there is an exchange rate for its euro fields.
func (f *Finding) AwaitsRate() bool { return f.Status == Open && f.Latest.EventIsDue }

// setEventIsDue marks both pieces of evidence, so that they stay equal if they were.
func (f *Finding) setEventIsDue(isDue bool) {
	f.Opening.EventIsDue, f.Latest.EventIsDue = isDue, isDue
}
