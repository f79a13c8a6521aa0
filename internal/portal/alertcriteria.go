package portal

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
)

// criteriaChoices fills the controls for trust and sellers, which an alert rule and a destination share.
type criteriaChoices struct {
	Trust      string
	Watched    []parity.Channel
	Offered    []parity.Channel // those seen, and those watched
	Questioned bool             // a seller's name was just refused as unknown
}

// Watches reports that a seller is ticked.
func (c criteriaChoices) Watches(seller parity.Channel) bool {
	return slices.Contains(c.Watched, seller)
}

func (req *request) criteriaChoices(trust parity.Trust, watched, seen []parity.Channel) criteriaChoices {
	offered := slices.Concat(seen, watched)
	slices.Sort(offered)

	return criteriaChoices{
		Trust:      trust.String(),
		Watched:    watched,
		Offered:    slices.Compact(offered),
		Questioned: req.refusal != nil && req.refusal.Field == "otherSellers",
	}
}

// postedCriteria reads those controls. A seller that is neither known nor seen is questioned, since watching
// only a mistyped name would stop every alert.
func (req *request) postedCriteria(choices criteriaChoices) (parity.Trust, []parity.Channel, error) {
	typed := strings.FieldsFunc(req.text("otherSellers"), func(r rune) bool { return r == ',' || r == ';' })

	var sellers []parity.Channel
	for _, name := range slices.Concat(req.r.PostForm["sellers"], typed) {
		name = strings.TrimSpace(name)
		if name == "" {
			continue
		}

		seller, err := parity.ParseChannel(name)
		if err != nil {
			return 0, nil, fault.Field("otherSellers", "%v", err)
		}
		if !seller.IsKnown() && !slices.Contains(choices.Offered, seller) && !req.ticked("watchUnknown") {
			return 0, nil, fault.Field("otherSellers",
				"“%.60s” is no seller that StayParity knows or has seen; check its spelling, and the commas", name)
		}
		sellers = append(sellers, seller)
	}
	return decodeField[parity.Trust](req, "minTrust"), sellers, nil
}

// criteriaFields is what the template "alert-criteria" takes.
type criteriaFields struct {
	Page *view
	criteriaChoices
}

// CriteriaFields pairs the choices with the page whose form has them.
func (v *view) CriteriaFields(choices criteriaChoices) criteriaFields {
	return criteriaFields{Page: v, criteriaChoices: choices}
}
