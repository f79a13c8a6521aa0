package finding

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// storedEvidence is a finding's evidence column. It leaves the opening out while that is still the latest.
type storedEvidence struct {
	Latest  *parity.Undercut `cbor:"1,keyasint"`
	Opening *parity.Undercut `cbor:"2,keyasint,omitempty"`
}

func (f *Finding) packEvidence() store.Encoded {
	evidence := storedEvidence{Latest: &f.Latest}
	if f.Opening != f.Latest {
		evidence.Opening = &f.Opening
	}
	return store.Packed(&evidence)
}

// evidenceColumn reads storedEvidence into a finding.
type evidenceColumn struct{ into *parity.Finding }

// Scan implements sql.Scanner.
func (c evidenceColumn) Scan(column any) error {
	evidence := storedEvidence{Latest: &c.into.Latest, Opening: &c.into.Opening}
	if err := store.Packed(&evidence).Scan(column); err != nil {
		return fmt.Errorf("decoding a finding's evidence: %w", err)
	}

	if openingLeftOut := c.into.Opening.Trust == 0; openingLeftOut {
		c.into.Opening = c.into.Latest
	}
	return nil
}
