package parity

// WithMappings is the same rules with other rooms and rate plans, to see what a change would do before it is made.
func (r *Rules) WithMappings(rooms Rooms, plans RatePlans) *Rules {
	settings := r.settings
	settings.Rooms = rooms
	settings.RatePlans = plans
	return NewRules(settings)
}

// NearestToConfirmed is the undercut that shows what an open finding still lacks. A newer price on Google may have
// become the finding's evidence while the seller's page still shows an undercut, and then it is the page's.
func (r *Rules) NearestToConfirmed(state *StayState, finding *Finding) *Undercut {
	page := state.Snapshots.Of(finding.Seller, SellerPage)
	if page == nil || finding.Latest.Seller.Source == SellerPage {
		return &finding.Latest
	}

	comparison := r.compare(state, page)
	onPage := r.strongest(comparison.undercuts(nil))
	if onPage == nil || onPage.Trust == Confirmed {
		return &finding.Latest
	}
	return onPage
}
