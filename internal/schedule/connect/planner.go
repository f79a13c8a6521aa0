package connect

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

// RouteOf is the route on which a source is read.
func RouteOf(reads parity.Source) plan.Route {
	if reads == parity.Google {
		return plan.Google
	}
	return plan.Page
}

// paidLink is the link whose budget a route spends. It is nil if the hotel cannot be read on that route.
func (h *Hotel) paidLink(route plan.Route) *Link {
	switch {
	case route == plan.Google:
		return h.Google
	case h.Engine != nil, h.hasPriceList:
		return h.Page
	default:
		return nil
	}
}

// RoutesOnRequest lists the routes that "Check now" reads. An engine is read even without a page.
func (h *Hotel) RoutesOnRequest() []plan.Route {
	var routes []plan.Route
	if h.Google != nil {
		routes = append(routes, plan.Google)
	}
	if h.Engine != nil || h.paidLink(plan.Page) != nil {
		routes = append(routes, plan.Page)
	}
	return routes
}

// Planner is the hotel as the planner sees it. What the planner records goes into h.Memory.
func (h *Hotel) Planner(open []plan.Finding) *plan.Hotel {
	p := &plan.Hotel{
		Zone:        h.Zone(),
		NightsAhead: h.Plan.NightsAhead,
		PartySizes:  h.Plan.PartySizes,
		StayLengths: h.Plan.StayLengths,
		Findings:    open,
		Memory:      &h.Memory,
	}

	if h.Google != nil {
		p.Allowances[plan.Google] = h.allowance(h.Google, nil)
	}
	if h.paidLink(plan.Page) != nil {
		p.Allowances[plan.Page] = h.allowance(h.Page, h.Engine)
		p.UsesPriceList = h.Engine == nil
		p.PageNeedsWitness = p.UsesPriceList && h.Google != nil
		p.Seller = h.Page.Provider().Seller
	}
	return p
}

// allowance is that of a route with a paid link. engine is nil unless the route cannot be read without it.
func (h *Hotel) allowance(paid, engine *Link) plan.Allowance {
	allowance := plan.Allowance{
		Left:      paid.ReadsLeft,
		Monthly:   paid.monthlyReads,
		LinkedAt:  paid.LinkedAt,
		NotBefore: h.NotBefore(paid),

		MaxGuests:   paid.Provider().MaxGuests,
		HasCalendar: paid.Provider().HasCalendar,
	}
	if engine != nil {
		allowance.LinkedAt = max(allowance.LinkedAt, engine.LinkedAt)
		allowance.NotBefore = max(allowance.NotBefore, h.NotBefore(engine))
	}
	return allowance
}

// NotBefore is when a link may be read again, after its own failures or its key's.
func (h *Hotel) NotBefore(link *Link) chrono.Instant {
	return max(link.waitUntil, h.keys[link.ProviderName].pausedUntil)
}
