package parity

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// MaxCharges is how many different names a hotel's tax rules may have.
const MaxCharges = 20

// TaxRule is one tax or fee that comes on top of a stated price. An empty condition fits everything.
type TaxRule struct {
	Name string `json:"name,omitzero" maxLength:"200" doc:"Of the rules with one name, the first that fits is used. Different names add up."`

	Channel Channel     `json:"channel,omitzero"`
	Source  Source      `json:"source,omitzero"`
	From    chrono.Date `json:"from,omitzero" doc:"The first arrival that it applies to."`
	To      chrono.Date `json:"to,omitzero" doc:"The last arrival that it applies to."`

	WhenUnstated bool `json:"whenUnstated,omitzero" doc:"Also add it to a price that says nothing about taxes."`
	Always       bool `json:"always,omitzero" doc:"Add it to any price, as for a city tax that is paid at the desk."`
	Taxable      bool `json:"taxable,omitzero" doc:"Percentages are also charged on this rule's sums."`

	Percent  money.Percent `json:"percent,omitzero"`
	PerGuest money.Minor   `json:"perGuestMinor,omitzero" doc:"For each guest and night, in the hotel's currency."`
	PerRoom  money.Minor   `json:"perRoomMinor,omitzero" doc:"For each night, in the hotel's currency."`
	PerStay  money.Minor   `json:"perStayMinor,omitzero" doc:"Once, in the hotel's currency."`
}

// TaxRules is a hotel's taxes and fees.
type TaxRules struct {
	Rules []TaxRule `json:"rules"`
}

// Validate refuses negative sums and ranges that end before they start.
func (t TaxRules) Validate() error {
	if err := checkCount("rules", len(t.Rules), MaxDefinitions); err != nil {
		return err
	}

	names := map[string]bool{}
	for i, rule := range t.Rules {
		if err := rule.validate(); err != nil {
			return fault.InItem("rules", i, err)
		}
		names[strings.ToLower(rule.Name)] = true
	}

	if len(names) > MaxCharges {
		return fault.Field("rules", "may have at most %d different names", MaxCharges)
	}
	return nil
}

func (r *TaxRule) validate() error {
	if r.Name != "" {
		if err := fault.CheckName("name", r.Name); err != nil {
			return err
		}
	}
	if r.To != 0 && r.To < r.From {
		return fault.Field("to", "is before from")
	}
	if err := checkSum("perGuestMinor", r.PerGuest); err != nil {
		return err
	}
	if err := checkSum("perRoomMinor", r.PerRoom); err != nil {
		return err
	}
	return checkSum("perStayMinor", r.PerStay)
}

func (r *TaxRule) fits(channel Channel, source Source, arrival chrono.Date) bool {
	return (r.Channel == "" || r.Channel == channel) &&
		(r.Source == 0 || r.Source == source) &&
		r.From <= arrival &&
		(r.To == 0 || arrival <= r.To)
}

// hasNameOf ignores letter case, since VAT and Vat are not meant to add up.
func (r *TaxRule) hasNameOf(other *TaxRule) bool { return strings.EqualFold(r.Name, other.Name) }

// HasSum reports a part that is an amount of money, and no percentage.
func (r TaxRule) HasSum() bool { return r.PerGuest != 0 || r.PerRoom != 0 || r.PerStay != 0 }

// sumFor is the part of the charge that does not depend on the price.
func (r *TaxRule) sumFor(stay Stay) money.Minor {
	nightly := r.PerGuest*money.Minor(stay.Occupancy) + r.PerRoom
	return nightly*money.Minor(max(stay.Nights, 1)) + r.PerStay
}

// fittingRules is the rules for one snapshot: of each name, the first that fits.
type fittingRules []*TaxRule

func (t TaxRules) fitting(channel Channel, source Source, arrival chrono.Date) fittingRules {
	var fitting fittingRules
	for i := range t.Rules {
		rule := &t.Rules[i]
		if rule.fits(channel, source, arrival) && !slices.ContainsFunc(fitting, rule.hasNameOf) {
			fitting = append(fitting, rule)
		}
	}
	return fitting
}

func (rules fittingRules) allExcludeTaxes(offers []Offer) bool {
	unstatedExcludes := slices.ContainsFunc(rules, func(rule *TaxRule) bool { return rule.WhenUnstated })

	for i := range offers {
		if taxes := offers[i].Taxes; taxes == TaxesIncluded || (taxes == TaxesUnstated && !unstatedExcludes) {
			return false
		}
	}
	return true
}

// chargedOn is those of the rules that are added to a price, given what it says about taxes.
func (rules fittingRules) chargedOn(taxes Taxes) fittingRules {
	var charged fittingRules
	for _, rule := range rules {
		if rule.Always || taxes == TaxesExcluded || (taxes == TaxesUnstated && rule.WhenUnstated) {
			charged = append(charged, rule)
		}
	}
	return charged
}

// addTo gives a price with the charges, unrounded, and the sum to show for it. That is nil if they come to nothing.
func (rules fittingRules) addTo(price *big.Rat, currency money.Currency, stay Stay) (*big.Rat, *Sum) {
	taxed := new(big.Rat).Set(price)
	for _, rule := range rules {
		if rule.Taxable {
			taxed.Add(taxed, rule.sumFor(stay).Exact())
		}
	}

	total := new(big.Rat).Set(price)
	sum := Sum{Price: currency.Amount(money.Round(price))}
	for _, rule := range rules {
		before := money.Round(total)
		total.Add(total, rule.sumFor(stay).Exact())
		total.Add(total, new(big.Rat).Mul(taxed, rule.Percent.Fraction()))

		// Each line is a step between rounded totals, so that the lines add up to the last of them.
		if added := money.Round(total) - before; added != 0 {
			sum.Charges = append(sum.Charges, Charge{Name: rule.Name, Amount: currency.Amount(added)})
		}
	}

	if len(sum.Charges) == 0 {
		return total, nil
	}
	return total, &sum
}

// Sum is a price for a whole stay and the charges that were added to it, all in the hotel's currency.
type Sum struct {
	Price   money.Amount `cbor:"1,keyasint"`
	Charges []Charge     `cbor:"2,keyasint"`
}

// Charge is what one tax rule added.
type Charge struct {
	Name   string       `cbor:"1,keyasint,omitempty"`
	Amount money.Amount `cbor:"2,keyasint"`
}

// Label is the rule's name, or "taxes" if it has none.
func (c Charge) Label() string { return cmp.Or(c.Name, "taxes") }

// Total is what the guest pays.
func (s Sum) Total() money.Amount {
	total := s.Price
	for _, charge := range s.Charges {
		total.Minor += charge.Amount.Minor
	}
	return total
}

// String is the sum on one line: €250.00 + €45.00 Resort fee = €295.00.
func (s Sum) String() string {
	if len(s.Charges) == 0 {
		return s.Price.String()
	}

	terms := []string{s.Price.String()}
	for _, charge := range s.Charges {
		terms = append(terms, charge.Amount.String()+" "+charge.Label())
	}
	return strings.Join(terms, " + ") + " = " + s.Total().String()
}

// Example works out what a guest pays for a stay whose stated price is in the hotel's currency.
func (t TaxRules) Example(channel Channel, source Source, stay Stay, price money.Amount, taxes Taxes) Sum {
	charged := t.fitting(channel, source, stay.Date).chargedOn(taxes)

	if _, sum := charged.addTo(price.Minor.Exact(), price.Currency, stay); sum != nil {
		return *sum
	}
	return Sum{Price: price}
}
