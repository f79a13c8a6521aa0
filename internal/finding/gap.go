package finding

import (
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Gap is how much less a seller asks for a night.
type Gap struct {
	Percent money.Percent
	Amount  money.Minor
}

func gapOf(u *parity.Undercut) Gap { return Gap{Percent: u.DeltaPct(), Amount: u.Delta()} }

func (g Gap) distance(other Gap) money.Percent {
	return max(g.Percent-other.Percent, other.Percent-g.Percent)
}

// IsLike reports the same sum, or a gap within two points or a fifth of this one.
func (g Gap) IsLike(other Gap) bool {
	return g.distance(other) <= max(2*money.Point, g.Percent/5) || g.Amount == other.Amount
}
