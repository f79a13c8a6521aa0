package money

// Amount is a sum of money with its currency.
type Amount struct {
	Minor    Minor    `json:"minor" cbor:"1,keyasint"`
	Currency Currency `json:"currency" cbor:"2,keyasint"`
}

// Amount is so many of the currency's minor units.
func (c Currency) Amount(minor Minor) Amount { return Amount{Minor: minor, Currency: c} }

// String writes the amount for people: €1,240.50.
func (a Amount) String() string { return a.Currency.Format(a.Minor) }

// DividedBy is one of so many equal parts, with a half rounded up. The amount must not be negative.
func (a Amount) DividedBy(parts int) Amount {
	divisor := Minor(parts)
	return a.Currency.Amount((2*a.Minor + divisor) / (2 * divisor))
}
