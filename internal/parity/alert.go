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

// Thresholds is how much cheaper a seller must be. Both must be met.
type Thresholds struct {
	MinDelta    money.Minor   `json:"minDeltaEurMinor" required:"false" doc:"Cheaper by at least this many euro cents."`
	MinDeltaPct money.Percent `json:"minDeltaPct" required:"false" doc:"And by at least this share of the direct price."`
}

// MetBy judges on exact figures, not on the rounded percentage.
func (t Thresholds) MetBy(u *Undercut) bool {
	return u.Delta() >= t.MinDelta && t.MinDeltaPct.Compare(u.Delta(), u.Direct.Cents) >= 0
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
	return atMost("sellers", len(c.Sellers), MaxDefinitions)
}

// Watches reports whether a seller's findings are wanted.
func (c AlertCriteria) Watches(seller Channel) bool {
	return len(c.Sellers) == 0 || slices.Contains(c.Sellers, seller)
}

// Alert is called once for each finding that a check changed, when the check ends. It reports whether
// the finding gets its one event now, and notes on the finding what later checks need to know.
// sending says that there is somewhere to send it.
func (c AlertCriteria) Alert(finding *Finding, sending bool, now chrono.Instant) bool {
	if finding.Status != Open || finding.Alerted {
		return false
	}
	if !c.MetBy(&finding.Latest) {
		finding.WasUnder = true
		return false
	}
	finding.Alerted = sending && c.Watches(finding.Seller) && finding.Latest.Trust >= cmp.Or(c.MinTrust, Confirmed) &&
		now.Sub(finding.Latest.At) < alertWithin
	return finding.Alerted
}
