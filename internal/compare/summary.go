//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

func (r *Report) writeSummary(out *bufio.Writer) {
	total := 0
	byTrust := map[parity.Trust]int{}
	bySeller := map[parity.Channel]int{}
	var widest *Finding
	for _, f := range r.Findings() {
		total++
		byTrust[f.Trust]++
		bySeller[f.Seller]++
		if widest == nil || f.DeltaPct > widest.DeltaPct {
			widest = f
		}
	}

	extent := prose.Count(r.Readings, "reading") + " of " + prose.Count(r.Stays, "stay")
	if r.hasSeveralHotels() {
		extent += " at " + prose.Count(len(r.Hotels), "hotel")
	}

	switch {
	case total == 0 && r.Compared == 0:
		fmt.Fprintf(out, "Nothing was compared in %s.\n", extent)
	case total == 0:
		fmt.Fprintf(out, "No undercuts in %s.\n", extent)
	default:
		fmt.Fprintf(out, "%s by %s in %s: %s.\n",
			prose.Count(total, "undercut"), prose.Count(len(bySeller), "seller"), extent, listTrusts(byTrust))
	}

	if total > 1 {
		fmt.Fprintf(out, "Widest gap: %s%% by %s on %s.\n", widest.DeltaPct, widest.Seller, widest.Stay.Date)
	}
	if total > len(bySeller) {
		fmt.Fprintf(out, "Most often: %s.\n", listSellers(bySeller))
	}
}

func listTrusts(counts map[parity.Trust]int) string {
	var parts []string
	for _, trust := range []parity.Trust{parity.Confirmed, parity.SeenTwice, parity.SeenOnce} {
		if counts[trust] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[trust], trustWords[trust]))
		}
	}
	return strings.Join(parts, ", ")
}

func listSellers(counts map[parity.Channel]int) string {
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b parity.Channel) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})

	var parts []string
	for _, seller := range ranked[:min(len(ranked), channelsShown)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", seller, counts[seller]))
	}
	return strings.Join(parts, ", ")
}
