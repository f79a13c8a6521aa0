package parity

import (
	"github.com/stayparity/stayparity/internal/base/money"
)

// CaseGap is the gap that a case's findings opened with. A promotion takes off one percentage or one sum.
type CaseGap struct {
	Pct    money.Percent
	Amount money.Minor // a night, in the hotel's currency
}

// CaseGap is the gap of a case that starts with this undercut.
func (u *Undercut) CaseGap() CaseGap {
	return CaseGap{Pct: u.DeltaPct(), Amount: u.Prices().Gap.Minor}
}

// Distance is how far an undercut's gap is from the case's, and whether it is like it: the same sum, or a
// like percentage.
func (g CaseGap) Distance(undercut *Undercut) (distance money.Percent, isLike bool) {
	other := undercut.CaseGap()
	distance = max(other.Pct-g.Pct, g.Pct-other.Pct)
	return distance, g.IsLikePct(other.Pct) || other.Amount == g.Amount
}

// IsLikePct reports a gap within two points of the case's or, as resellers' wide margins vary more, within a
// fifth of it.
func (g CaseGap) IsLikePct(pct money.Percent) bool {
	return max(pct-g.Pct, g.Pct-pct) <= max(2*money.Point, g.Pct/5)
}
