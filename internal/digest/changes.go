package digest

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// widerBy is how much a gap must grow to be worse. Rounding and exchange rates move it by less.
const widerBy = money.Point

// reported is the open findings that a digest told of.
type reported map[ident.ID]reportedAs

type reportedAs struct {
	_     struct{} `cbor:",toarray"`
	Gap   money.Percent
	Trust parity.Trust
}

// section is what a digest has to say of a case, in its order.
type section int

const (
	isNew section = iota
	isWorse
	isStillOpen
	isFixed
	sectionCount
)

// item is the findings of one case that are open, or those that were fixed.
type item struct {
	section section
	example *finding.Finding // the surest, and of those the widest
	nights  []chrono.Date    // in order, each once

	leastGap  money.Percent
	widestGap money.Percent
	seenAt    chrono.Instant

	// Counts of findings.
	findings     int
	byTrust      map[parity.Trust]int
	joined       int
	wider        int
	surer        int
	closedByUser int
}

func (it *item) add(f *finding.Finding) {
	gap := f.Latest.DeltaPct()
	if it.example == nil {
		it.example, it.leastGap = f, gap
	}
	if isBetterExample(f, it.example) {
		it.example = f
	}

	it.findings++
	it.byTrust[f.Latest.Trust]++
	if f.ClosedBy != "" {
		it.closedByUser++
	}

	it.nights = append(it.nights, f.Stay.Date)
	it.leastGap = min(it.leastGap, gap)
	it.widestGap = max(it.widestGap, gap)
	it.seenAt = max(it.seenAt, f.Latest.At)
}

func isBetterExample(f, than *finding.Finding) bool {
	return cmp.Or(
		cmp.Compare(f.Latest.Trust, than.Latest.Trust),
		cmp.Compare(f.Latest.DeltaPct(), than.Latest.DeltaPct()),
		than.Stay.Compare(f.Stay),
	) > 0
}

// addOpen adds an open finding, and sets it against the last digest.
func (it *item) addOpen(f *finding.Finding, before reported) {
	it.add(f)

	then, known := before[f.ID]
	switch {
	case !known:
		it.joined++
	case f.Latest.DeltaPct() >= then.Gap+widerBy:
		it.wider++
	case f.Latest.Trust > then.Trust:
		it.surer++
	}

	switch {
	case it.joined == it.findings:
		it.section = isNew
	case it.joined+it.wider+it.surer > 0:
		it.section = isWorse
	default:
		it.section = isStillOpen
	}
}

// weight ranks the items of one section and trust.
func (it *item) weight() money.Percent { return it.widestGap * money.Percent(it.findings) }

// changes is a hotel's findings, set against the last digest.
type changes struct {
	items []*item  // by section, and within one the weightiest first
	open  reported // what the next digest is to be compared with

	leftOut    int // open, but under the thresholds or of a seller that is not watched
	withdrawn  int // reported before, and since found to have been no undercut
	unresolved int // reported before, and closed otherwise without being fixed
}

// compare takes the findings that are open, or have closed since the last digest.
func compare(findings []finding.Finding, before reported, wanted parity.AlertCriteria, today chrono.Date) changes {
	c := changes{open: reported{}}
	openItems, fixedItems := map[ident.ID]*item{}, map[ident.ID]*item{}

	for _, f := range lastOfEach(findings) {
		_, wasReported := before[f.ID]
		matters := wanted.Matters(f.Finding)
		isOpen := f.Status == parity.Open && f.Stay.Date >= today

		switch {
		case isOpen && matters:
			c.itemOf(openItems, f.Case).addOpen(f, before)
			c.open[f.ID] = reportedAs{Gap: f.Latest.DeltaPct(), Trust: f.Latest.Trust}
		case isOpen:
			c.leftOut++
		case f.Status == parity.Fixed && (matters || wasReported):
			c.itemOf(fixedItems, f.Case).add(f)
		case wasReported && f.Status != parity.Withdrawn:
			c.unresolved++
		}
	}

	// A withdrawal corrects the last digest, so it is told even where a lesser undercut has taken its place.
	for _, f := range findings {
		if _, wasReported := before[f.ID]; wasReported && f.Status == parity.Withdrawn {
			c.withdrawn++
		}
	}

	c.sortItems()
	return c
}

func (c *changes) itemOf(byCase map[ident.ID]*item, caseID ident.ID) *item {
	if byCase[caseID] == nil {
		byCase[caseID] = &item{section: isFixed, byTrust: map[parity.Trust]int{}}
		c.items = append(c.items, byCase[caseID])
	}
	return byCase[caseID]
}

func (c *changes) sortItems() {
	for _, it := range c.items {
		slices.Sort(it.nights)
		it.nights = slices.Compact(it.nights)
	}

	slices.SortFunc(c.items, func(a, b *item) int {
		return cmp.Or(
			cmp.Compare(a.section, b.section),
			cmp.Compare(b.example.Latest.Trust, a.example.Latest.Trust),
			cmp.Compare(b.weight(), a.weight()),
			cmp.Compare(a.example.ID, b.example.ID),
		)
	})
}

type stayOfSeller struct {
	stay   parity.Stay
	seller parity.Channel
}

// lastOfEach keeps each stay and seller's last finding: an undercut that came back is not fixed.
func lastOfEach(findings []finding.Finding) map[stayOfSeller]*finding.Finding {
	last := make(map[stayOfSeller]*finding.Finding, len(findings))
	for i := range findings {
		f := &findings[i]
		key := stayOfSeller{stay: f.Stay, seller: f.Seller}

		other := last[key]
		if other == nil || f.Status == parity.Open || (other.Status != parity.Open && f.ID > other.ID) {
			last[key] = f
		}
	}
	return last
}
