package parity

import (
	"cmp"
	"math"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// TakeBack removes the readings of an origin from a stay, as if they had never come. history is every check that the
// stay has had from other origins, in the order of their arrival. nights is as for ApplyToLongStay, or nil.
func (r *Rules) TakeBack(state *StayState, origin Origin, history [][]Snapshot, nights []*StayState) Outcome {
	update := r.update(state)
	update.expire()

	rebuilt := r.replay(state, origin, history, nights)
	formerList := state.SummedList

	// The findings are the real ones, and the rest is as rebuilt.
	wouldBeOpen := rebuilt.openFindings()
	wouldBe := rebuilt.Open
	rebuilt.Open = state.Open
	*state = *rebuilt

	for _, finding := range state.openFindings() {
		// A summed price has the origin of only one of its nights.
		listPrice := finding.Latest.Direct.Offer
		lostItsSum := formerList.contains(listPrice) && !state.SummedList.contains(listPrice)
		update.restore(finding, wouldBe[finding.Seller], origin, lostItsSum)
	}

	for _, finding := range wouldBeOpen {
		if state.Open[finding.Seller] == nil {
			update.setLatest(update.open(finding.Seller, &finding.Opening), &finding.Latest)
		}
	}
	return update.outcome
}

// replay builds the state that a stay would have without an origin, under the present settings.
func (r *Rules) replay(state *StayState, origin Origin, history [][]Snapshot, nights []*StayState) *StayState {
	rebuilt := &StayState{
		Stay:       state.Stay,
		SummedList: sumPriceLists(state.Stay, nights),
		Dismissals: state.Dismissals,
	}
	update := r.update(rebuilt)
	pending := state.userActions()

	for _, snapshots := range history {
		readings := readingsWithout(origin, state.Stay, snapshots)
		if len(readings) == 0 {
			continue
		}

		pending = update.repeatUserActions(pending, readings[0].ReadAt)
		update.apply(readings)
	}

	update.repeatUserActions(pending, math.MaxInt64)
	return rebuilt
}

// readingsWithout turns snapshots back into readings, earliest first. A confirmation carries over the hotel's
// other offers, so even a snapshot of another origin may hold some that must go.
func readingsWithout(origin Origin, stay Stay, snapshots []Snapshot) []*Reading {
	var kept []*Reading
	for i := range snapshots {
		readings := snapshots[i].Readings(stay)

		// The word that there is nothing gives way to any offer, but keeps the snapshot's own time and origin.
		nothing := readings[0]
		nothing.SoldOut, nothing.Price = true, 0
		nothing.ReadAt, nothing.Origin = snapshots[i].At, snapshots[i].Origin

		for _, reading := range append(readings, nothing) {
			if !reading.Origin.matches(origin) {
				kept = append(kept, &reading)
			}
		}
	}
	return inTimeOrder(kept)
}

// userAction is the last time that a user dismissed a seller's finding, or marked it as fixed.
type userAction struct {
	seller    Channel
	at        chrono.Instant
	dismissal *Hold // nil if it was marked as fixed
}

// userActions is in order of time.
func (s *StayState) userActions() []userAction {
	var actions []userAction
	for seller, hold := range s.Dismissals {
		actions = append(actions, userAction{seller: seller, at: hold.Own.At, dismissal: hold})
	}
	for seller, at := range s.FixedAt {
		actions = append(actions, userAction{seller: seller, at: at})
	}

	slices.SortStableFunc(actions, func(a, b userAction) int { return cmp.Compare(a.at, b.at) })
	return actions
}

// repeatUserActions does again what users did before a time, and returns the actions that are left.
func (s *stayUpdate) repeatUserActions(actions []userAction, before chrono.Instant) []userAction {
	for len(actions) > 0 && actions[0].at < before {
		action := actions[0]
		actions = actions[1:]

		wasOpen := s.Open[action.seller] != nil
		delete(s.Open, action.seller)

		if action.dismissal == nil {
			setInMap(&s.FixedAt, action.seller, action.at)
		} else if wasOpen {
			setInMap(&s.Holds, action.seller, action.dismissal)
		}
	}
	return actions
}

// restore takes an origin's readings out of an open finding. wouldBe is the seller's finding without them, or nil.
func (s *stayUpdate) restore(finding, wouldBe *Finding, origin Origin, lostItsSum bool) {
	openingGoes := finding.Opening.restsOn(origin)

	// The origin's witness may have withdrawn newer evidence than the finding now has.
	isOvertaken := wouldBe != nil &&
		wouldBe.Latest.Trust == finding.Latest.Trust && wouldBe.Latest.At > finding.Latest.At
	latestGoes := finding.Latest.restsOn(origin) || lostItsSum || isOvertaken

	// The origin may also have given the first of two sightings, or the witness to a price list.
	mayLoseTrust := openingGoes || finding.Latest.Direct.Source == PriceList
	if !latestGoes && !mayLoseTrust {
		delete(s.Holds, finding.Seller)
		return
	}

	if wouldBe == nil || wouldBe.Latest.Trust < finding.Latest.Trust {
		s.withdraw(finding, origin.Withdrawal())
		return
	}

	if openingGoes {
		finding.Opening = wouldBe.Opening
		s.report(finding)
	}
	if latestGoes {
		s.setLatest(finding, &wouldBe.Latest)
	}
}

func (u *Undercut) restsOn(origin Origin) bool {
	return u.Direct.Origin.matches(origin) || u.Seller.Origin.matches(origin)
}

// FallsWith reports that a closed finding is to be withdrawn when an origin is taken back. state is its stay's,
// after TakeBack.
func (f *Finding) FallsWith(origin Origin, state *StayState) bool {
	if f.Status == Fixed || f.Status == NotReproduced {
		return f.Latest.restsOn(origin) || f.EndedBy == origin.ID
	}

	// A hold that is left means that other readings show the dismissed undercut too, so resuming must find it.
	if f.Status == Dismissed && state.Holds[f.Seller] != nil {
		return false
	}
	return f.Opening.restsOn(origin) && f.Latest.restsOn(origin)
}
