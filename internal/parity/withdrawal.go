package parity

// Withdrawal says why a finding was withdrawn: no price moved, but what it rested on did.
type Withdrawal string

// The reasons for a withdrawal.
const (
	RoomsChanged        Withdrawal = "rooms_changed"
	RatePlansChanged    Withdrawal = "rate_plans_changed"
	TaxesChanged        Withdrawal = "taxes_changed"
	RatesChanged        Withdrawal = "exchange_rates_changed"
	CurrencyChanged     Withdrawal = "currency_changed"
	RulesChanged        Withdrawal = "rules_changed"
	ImportUndone        Withdrawal = "import_undone"
	ConfirmationRemoved Withdrawal = "confirmation_removed"
	LinkChanged         Withdrawal = "link_changed"
	PriceListOutdated   Withdrawal = "price_list_outdated"
)

var withdrawalSentences = map[Withdrawal]string{
	RoomsChanged:        "The room matches changed, and its evidence no longer holds.",
	RatePlansChanged:    "The rate plans changed, and its evidence no longer holds.",
	TaxesChanged:        "The taxes and fees changed, and its evidence no longer holds.",
	RatesChanged:        "An exchange rate changed, and its evidence no longer holds.",
	CurrencyChanged:     "The hotel's currency changed, and its evidence no longer holds.",
	RulesChanged:        "Its evidence does not hold under the rules of this version of StayParity.",
	ImportUndone:        "It rested on an import that was undone.",
	ConfirmationRemoved: "It rested on a confirmation that was removed.",
	LinkChanged:         "It rested on a link to another hotel.",
	PriceListOutdated:   "It rested on a price list that Google showed to be out of date.",
}

// Sentence gives the reason to users.
func (w Withdrawal) Sentence() string { return withdrawalSentences[w] }

// Withdrawal is the reason that findings give when the origin's readings are taken back.
func (o Origin) Withdrawal() Withdrawal {
	switch o.Kind {
	case FromImport:
		return ImportUndone
	case TypedIn:
		return ConfirmationRemoved
	}
	return LinkChanged
}

func (s *stayUpdate) withdraw(finding *Finding, why Withdrawal) {
	finding.Withdrawal = why
	s.close(finding, Withdrawn)
}
