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
	case h.Engine != nil:
		return h.Page
	default:
		return nil
	}
}

// Planner is the hotel as the planner sees it. What the planner records goes into h.Memory.
func (h *Hotel) Planner(open []plan.Finding) *plan.Hotel {
	p := &plan.Hotel{
		Zone:        h.Zone(),
		NightsAhead: h.Plan.NightsAhead,
		PartySizes:  h.Plan.PartySizes,
		Findings:    open,
		Memory:      &h.Memory,
	}

	if h.Google != nil {
		p.Allowances[plan.Google] = h.allowance(h.Google)
	}
	if h.paidLink(plan.Page) != nil {
		p.Allowances[plan.Page] = h.allowance(h.Page, h.Engine)
		p.Seller = h.Page.Provider().Seller
	}
	return p
}

// allowance is that of a route with a paid link, and with others that must be read together with it.
func (h *Hotel) allowance(paid *Link, others ...*Link) plan.Allowance {
	allowance := plan.Allowance{Left: paid.ReadsLeft, Monthly: paid.monthlyReads}
	for _, link := range append(others, paid) {
		allowance.LinkedAt = max(allowance.LinkedAt, link.LinkedAt)
		allowance.NotBefore = max(allowance.NotBefore, h.NotBefore(link))
	}
	return allowance
}

// NotBefore is when a link may be read again, after its own failures or its key's.
func (h *Hotel) NotBefore(link *Link) chrono.Instant {
	return max(link.waitUntil, h.keys[link.ProviderName].pausedUntil)
}
