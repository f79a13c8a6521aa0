package finding

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// storedEvidence is a finding's evidence column. It leaves the opening out while that is still the latest.
type storedEvidence struct {
	Latest  *parity.Undercut `cbor:"1,keyasint"`
	Opening *parity.Undercut `cbor:"2,keyasint,omitempty"`

	EndedAt    chrono.Instant    `cbor:"3,keyasint,omitempty"`
	EndedBy    ident.ID          `cbor:"4,keyasint,omitempty"`
	Withdrawal parity.Withdrawal `cbor:"5,keyasint,omitempty"`
}

func (f *Finding) packEvidence() store.Encoded {
	evidence := storedEvidence{Latest: &f.Latest, EndedAt: f.EndedAt, EndedBy: f.EndedBy, Withdrawal: f.Withdrawal}
	if f.Opening != f.Latest {
		evidence.Opening = &f.Opening
	}
	return store.Packed(&evidence)
}

// evidenceColumn reads storedEvidence into a finding.
type evidenceColumn struct {
	into            *parity.Finding
	upgradeCurrency money.Currency // scanned first; set only on the findings of release 0.1.0
}

// Scan implements sql.Scanner.
func (c *evidenceColumn) Scan(column any) error {
	evidence := storedEvidence{Latest: &c.into.Latest, Opening: &c.into.Opening}
	if err := store.Packed(&evidence).Scan(column); err != nil {
		return fmt.Errorf("decoding a finding's evidence: %w", err)
	}

	if openingLeftOut := c.into.Opening.Trust == 0; openingLeftOut {
		c.into.Opening = c.into.Latest
	}
	c.into.EndedAt = evidence.EndedAt
	c.into.EndedBy = evidence.EndedBy
	c.into.Withdrawal = evidence.Withdrawal

	c.into.Opening.Upgrade(c.upgradeCurrency)
	c.into.Latest.Upgrade(c.upgradeCurrency)
	return nil
}
