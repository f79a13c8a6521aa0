package cause

// All lists the causes, with Unknown last.
func All() []Cause {
	return []Cause{PartnerOffer, SellerFunded, TaxOnly, HotelGooglePrice, StalePrice, Wholesale, Promotion, Unknown}
}
