package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Finding is one seller undercutting the hotel on one stay.
type Finding struct {
	ID      ident.ID // zero until it is stored
	Stay    Stay
	Seller  Channel
	Status  Status
	Opening Undercut
	Latest  Undercut // gives the finding's prices and trust

	Alerted  bool // it has had its one event
	WasUnder bool // a check left it open under the thresholds
}

// settle lets a comparison close, update or open the seller's finding, and returns its undercuts.
func (g *ruling) settle(c *Comparison) []Undercut {
	if !c.Made() {
		return nil
	}
	undercuts := c.undercuts(g.Sightings[c.Seller])
	g.addClues(c, undercuts)
	if c.Source == Google && len(undercuts) == 0 {
		delete(g.Sightings, c.Seller)
	}
	if hold := g.Holds[c.Seller]; hold != nil && g.verdict(c, &hold.Own) == Fixed {
		delete(g.Holds, c.Seller)
	}
	if finding := g.Open[c.Seller]; finding != nil {
		status := g.verdict(c, &finding.Latest)
		if status == Open {
			g.update(finding, c, g.strongest(undercuts, anyUndercut))
			return undercuts
		}
		g.close(finding, status)
	}
	g.open(c, undercuts)
	return undercuts
}

func (g *ruling) open(c *Comparison, undercuts []Undercut) {
	if len(undercuts) == 0 || g.Stay.Date < g.settings.Today || c.From < g.FixedAt[c.Seller] {
		return
	}
	if hold := g.Holds[c.Seller]; hold != nil && !slices.ContainsFunc(undercuts, func(u Undercut) bool { return g.escapes(&u, hold) }) {
		return
	}
	undercut := g.strongest(undercuts, anyUndercut)
	delete(g.Holds, c.Seller)
	finding := &Finding{Stay: g.Stay, Seller: c.Seller, Status: Open, Opening: *undercut}
	set(&g.Open, c.Seller, finding)
	g.update(finding, c, undercut)
}

func (g *ruling) update(finding *Finding, c *Comparison, undercut *Undercut) {
	before := finding.Latest.Trust
	if undercut == nil || undercut.Trust < before || undercut.Trust == before && c.predates(&finding.Latest) {
		return
	}
	if undercut.Trust == SeenTwice && before < SeenTwice {
		finding.Opening = *g.Sightings[c.Seller]
	}
	finding.Latest = *undercut
	g.report(finding)
}

// noteSighting starts the wait for a second sighting, unless the first one still stands.
func (g *ruling) noteSighting(c *Comparison, undercuts []Undercut) {
	first := g.Sightings[c.Seller]
	if first != nil && slices.ContainsFunc(undercuts, func(u Undercut) bool { return u.repeats(first) }) {
		return
	}
	if sighting := g.strongest(undercuts, (*Undercut).isSighting); sighting != nil {
		set(&g.Sightings, c.Seller, sighting)
	}
}
