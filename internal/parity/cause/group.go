package cause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// OpenCase is what grouping needs to know of one of a hotel's open cases.
type OpenCase struct {
	ID       ident.ID
	Seller   parity.Channel
	Findings int
	Nights   []chrono.Date // in order
	Gap      money.Percent
}

// GroupKind is what a group's cases have in common.
type GroupKind string

// The kinds of group.
const (
	SisterBrands GroupKind = "sister_brands"
	Resellers    GroupKind = "resellers"
)

// Group is open cases of one hotel that are probably the same leak, so that one step would end them all.
type Group struct {
	Kind    GroupKind
	Label   string
	Members []OpenCase // largest first
}

// ID names the group by its largest case.
func (g *Group) ID() ident.ID { return g.Members[0].ID }

// fewestResellers is how many must undercut on the same nights for one wholesaler to be the likely source.
const fewestResellers = 3

// Groups gives the group of each case that is in one. It takes the cases largest first. Each follows the leader
// that it shares most nights with, if that is at least half of its own, and otherwise leads.
func Groups(cases []OpenCase) map[ident.ID]*Group {
	largestFirst := slices.SortedFunc(slices.Values(cases), func(a, b OpenCase) int {
		return cmp.Or(b.Findings-a.Findings, cmp.Compare(a.ID, b.ID))
	})

	var candidates [][]OpenCase // each starts with its leader
	for _, c := range largestFirst {
		if c.Seller.Family() == "" && !c.Seller.IsReseller() {
			continue
		}

		best, mostShared := -1, 0
		for i, members := range candidates {
			if shared := nightsInCommon(members[0], c); shared > mostShared && 2*shared >= len(c.Nights) {
				best, mostShared = i, shared
			}
		}

		if best < 0 {
			candidates = append(candidates, []OpenCase{c})
		} else {
			candidates[best] = append(candidates[best], c)
		}
	}

	groups := map[ident.ID]*Group{}
	for _, members := range candidates {
		group, isGroup := groupOf(members)
		if !isGroup {
			continue
		}
		for _, c := range members {
			groups[c.ID] = group
		}
	}
	return groups
}

// nightsInCommon is zero for cases that cannot be one leak. Sister brands must also have one price, which leaves
// their gaps within a point of each other after Google's rounding and conversion.
func nightsInCommon(a, b OpenCase) int {
	family := a.Seller.Family()
	if family != b.Seller.Family() {
		return 0
	}
	if family != "" && max(a.Gap-b.Gap, b.Gap-a.Gap) > money.Point {
		return 0
	}

	shared := 0
	for _, night := range b.Nights {
		if _, found := slices.BinarySearch(a.Nights, night); found {
			shared++
		}
	}
	return shared
}

// groupOf reports whether the cases are of enough sellers to be a group.
func groupOf(members []OpenCase) (*Group, bool) {
	sellers := map[parity.Channel]bool{}
	for _, c := range members {
		sellers[c.Seller] = true
	}

	family := members[0].Seller.Family()
	if family != "" {
		label := fmt.Sprintf("%d sister brands with one price (%s)", len(sellers), family)
		return &Group{Kind: SisterBrands, Label: label, Members: members}, len(sellers) > 1
	}

	label := fmt.Sprintf("%d resellers on the same nights, probably from one wholesaler", len(sellers))
	return &Group{Kind: Resellers, Label: label, Members: members}, len(sellers) >= fewestResellers
}
