package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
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

	// EndedAt is the time of the readings that closed it. It is zero if anything else did.
	EndedAt chrono.Instant
	// EndedBy is the ID of those readings' origin, if they have one.
	EndedBy ident.ID
	// Withdrawal is set with the status Withdrawn.
	Withdrawal Withdrawal
}

// compareAndSettle compares a seller's snapshot with the hotel's, and acts on the result.
func (s *stayUpdate) compareAndSettle(seller *Snapshot) {
	s.markComparedLast(seller)
	s.LastWitnessAt = max(s.LastWitnessAt, seller.WitnessAt)

	c := s.compare(s.StayState, seller)
	if c.Obstacle.Kind == ListOutdated {
		s.withdrawFromOutdatedList(c.Seller)
	}
	if !c.Made() {
		return
	}

	undercuts := c.undercuts(s.Sightings[c.Seller])
	s.endHoldIfFixed(&c)
	s.closeIfOver(&c)
	s.openOrUpdate(&c, undercuts)
	s.noteSighting(&c, undercuts)
}

// markComparedLast keeps the order of a seller's comparisons, so that they can be repeated in it.
func (s *stayUpdate) markComparedLast(seller *Snapshot) {
	other := SellerPage
	if seller.Source == SellerPage {
		other = Google
	}

	if earlier := s.Snapshots.Of(seller.Channel, other); earlier != nil {
		earlier.ComparedLast, seller.ComparedLast = false, true
	}
}

// openOrUpdate lets the strongest of a comparison's undercuts into the seller's finding, or opens one with it.
func (s *stayUpdate) openOrUpdate(c *Comparison, undercuts []Undercut) {
	undercut := s.strongest(undercuts)
	if undercut == nil {
		return
	}
	undercut.Clues = s.cluesFor(c, undercut)

	finding := s.Open[c.Seller]
	if finding == nil {
		if !s.mayOpen(c, undercuts) {
			return
		}
		finding = s.open(c.Seller, undercut)
	}

	trust := finding.Latest.Trust
	if undercut.Trust < trust || (undercut.Trust == trust && c.predates(&finding.Latest)) {
		return
	}
	if undercut.Trust == SeenTwice && trust < SeenTwice {
		finding.Opening = *s.Sightings[c.Seller]
	}
	s.setLatest(finding, undercut)
}

func (s *stayUpdate) mayOpen(c *Comparison, undercuts []Undercut) bool {
	if s.hasPassed() || c.From < s.FixedAt[c.Seller] {
		return false
	}

	hold := s.Holds[c.Seller]
	return hold == nil || s.anyEscapes(undercuts, hold)
}

// open starts a finding. Its caller goes on to set the latest evidence.
func (s *stayUpdate) open(seller Channel, opening *Undercut) *Finding {
	delete(s.Holds, seller)

	finding := &Finding{Stay: s.Stay, Seller: seller, Status: Open, Opening: *opening}
	setInMap(&s.Open, seller, finding)
	return finding
}

func (s *stayUpdate) setLatest(finding *Finding, undercut *Undercut) {
	eventIsDue := finding.Latest.EventIsDue
	finding.Latest = *undercut
	finding.Latest.EventIsDue = eventIsDue

	// An event gives the opening evidence in euros too. If its own day has no rate, the latest one's must do.
	opening := &finding.Opening
	if !opening.hasEuros() && undercut.hasEuros() {
		s.addEuros(opening, opening.RateDay())
		s.addEuros(opening, undercut.RateDay())
	}

	s.report(finding)
}

// addEuros gives an undercut its euro figures, if it lacks them and the day's rates are known.
func (r *Rules) addEuros(undercut *Undercut, day chrono.Date) {
	if !undercut.hasEuros() {
		r.setEuros(&undercut.Direct, nil, day)
		r.setEuros(&undercut.Seller, nil, day)
	}
}

// noteSighting starts the wait for a second sighting, unless the first one still stands.
func (s *stayUpdate) noteSighting(c *Comparison, undercuts []Undercut) {
	if c.Source != Google {
		return
	}
	if len(undercuts) == 0 {
		delete(s.Sightings, c.Seller)
		return
	}

	first := s.Sightings[c.Seller]
	if first != nil && slices.ContainsFunc(undercuts, func(u Undercut) bool { return u.repeats(first) }) {
		return
	}

	// The undercuts of one comparison share their sources and placement, so either all are sightings or none is.
	if sighting := s.strongest(undercuts); sighting.isSighting() {
		setInMap(&s.Sightings, c.Seller, sighting)
	}
}
