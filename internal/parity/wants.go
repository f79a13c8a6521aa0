package parity

import "github.com/stayparity/stayparity/internal/base/chrono"

// Wants reports whether a finding is worth an alert now: it is open, meets the criteria, and was seen lately.
func (c AlertCriteria) Wants(finding *Finding, now chrono.Instant) bool {
	return finding.Status == Open &&
		c.Watches(finding.Seller) &&
		finding.Latest.Trust >= c.MinTrust &&
		c.MetBy(&finding.Latest) &&
		now.Sub(finding.Latest.At) < alertWithin
}

// Matters reports whether a finding is of a watched seller and over the thresholds, whatever its trust and age.
// A sum in euros that cannot be judged for lack of a rate holds nothing back.
func (c AlertCriteria) Matters(finding *Finding) bool {
	return c.Watches(finding.Seller) && c.mayBeMetBy(&finding.Latest)
}
