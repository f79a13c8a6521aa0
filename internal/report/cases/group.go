package cases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/seller"
)

// GroupKind is what a group's cases have in common.
type GroupKind string

// The kinds of group.
const (
	SisterBrands GroupKind = "sister_brands"
	Resellers    GroupKind = "resellers"
)

const (
	crowdFrom  = 3  // resellers on the same nights
	maxMembers = 50 // that a group lists
)

// CaseGroup is open cases that belong together, since one step would probably end them all.
type CaseGroup struct {
	ID      ident.ID      `json:"id" doc:"Its largest case. Equal for all its cases, to show them together."`
	Kind    GroupKind     `json:"kind" enum:"sister_brands,resellers"`
	Label   string        `json:"label" example:"5 resellers on the same nights, probably from one wholesaler"`
	Members []RelatedCase `json:"cases" doc:"Its 50 largest cases at most."`
}

// RelatedCase is one of a group's cases.
type RelatedCase struct {
	ID           ident.ID       `json:"id"`
	Seller       parity.Channel `json:"ota"`
	SellerName   string         `json:"otaName"`
	FindingCount int            `json:"findingCount"`
}

// groupsOf takes cases largest first. Each follows the earlier one that it shares most stays with, if
// that is at least half of its own, and otherwise leads.
func groupsOf(open byCase) map[ident.ID]*CaseGroup {
	type place struct {
		parity.Stay
		family string // empty for resellers
	}
	type lead struct {
		id    ident.ID
		price money.Minor
	}
	leads, members := map[place][]lead{}, map[ident.ID][]RelatedCase{}
	for _, id := range slices.SortedFunc(maps.Keys(open), func(a, b ident.ID) int { return cmp.Or(len(open[b])-len(open[a]), cmp.Compare(a, b)) }) {
		findings := open[id]
		slug := findings[0].Seller
		family := seller.Family(slug)
		if family == "" && !seller.IsReseller(slug) {
			continue
		}
		leader, shared := id, map[ident.ID]int{}
		for _, f := range findings {
			for _, l := range leads[place{f.Stay, family}] {
				if family == "" || onePrice(l.price, f.Latest.Seller.Cents) {
					if shared[l.id]++; shared[l.id] > shared[leader] && 2*shared[l.id] >= len(findings) {
						leader = l.id
					}
				}
			}
		}
		members[leader] = append(members[leader], RelatedCase{id, slug, seller.Name(slug), len(findings)})
		for _, f := range findings {
			if at := (place{f.Stay, family}); leader == id {
				leads[at] = append(leads[at], lead{id, f.Latest.Seller.Cents})
			}
		}
	}
	groups := map[ident.ID]*CaseGroup{}
	for _, cases := range members {
		group := groupOf(cases)
		for _, c := range cases {
			groups[c.ID] = group
		}
	}
	return groups
}

// onePrice allows for Google's rounding and for conversion.
func onePrice(a, b money.Minor) bool {
	gap := max(a-b, b-a)
	return gap <= money.EUR.Unit() || money.Point.Compare(gap, a) <= 0
}

// groupOf is nil if the cases are of too few sellers to be a group.
func groupOf(cases []RelatedCase) *CaseGroup {
	sellers := map[parity.Channel]bool{}
	for _, c := range cases {
		sellers[c.Seller] = true
	}
	group := &CaseGroup{ID: cases[0].ID, Members: cases[:min(len(cases), maxMembers)]}
	switch family := seller.Family(cases[0].Seller); {
	case family != "" && len(sellers) > 1:
		group.Kind, group.Label = SisterBrands, fmt.Sprintf("%d sister brands with one price (%s)", len(sellers), family)
	case family == "" && len(sellers) >= crowdFrom:
		group.Kind, group.Label = Resellers, fmt.Sprintf("%d resellers on the same nights, probably from one wholesaler", len(sellers))
	default:
		return nil
	}
	return group
}
