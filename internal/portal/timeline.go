package portal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// happening is one line of a finding's timeline.
type happening struct {
	At   chrono.Instant
	What string
	Note string

	// These are set on a user's check.
	Confirmation ident.ID
	Finding      ident.ID
	Screenshots  []ident.ID
}

// timelineOf is newest first. It goes back through the findings that a dismissal of the case cut short.
func (s FindingServices) timelineOf(req *request, f finding.Finding) ([]happening, error) {
	earlier, err := s.Findings.PredecessorsOf(req.ctx, req.Actor, f)
	if err != nil {
		return nil, err
	}

	var timeline []happening
	for i, one := range append(earlier, f) {
		start := "First seen"
		if i > 0 {
			start = "Seen again"
		}
		timeline = append(timeline, sighting(start, &one.Opening))

		confirmations, err := s.Confirmations.List(req.ctx, req.Actor, one.ID)
		if err != nil {
			return nil, err
		}
		for _, c := range confirmations {
			timeline = append(timeline, checking(one, c))
		}

		if one.Latest.At != one.Opening.At {
			timeline = append(timeline, sighting("Last seen", &one.Latest))
		}
		if one.Status != parity.Open {
			timeline = append(timeline, closing(one))
		}
	}

	slices.SortStableFunc(timeline, func(a, b happening) int { return cmp.Compare(a.At, b.At) })
	slices.Reverse(timeline)
	return timeline, nil
}

func sighting(what string, u *parity.Undercut) happening {
	source := cmp.Or(prose.Capitalised(u.Seller.Origin.String()), label(u.Seller.Source))
	return happening{At: u.At, What: what, Note: prose.Percent(u.DeltaPct()) + " cheaper · " + source}
}

func checking(f finding.Finding, c confirm.Confirmation) happening {
	return happening{
		At:           c.At,
		What:         "Checked by " + c.Author,
		Note:         fmt.Sprintf("%s: %s direct, %s at %s", c.Room, c.Direct(), c.Seller(), f.Seller.Name()),
		Confirmation: c.ID,
		Finding:      f.ID,
		Screenshots:  c.Screenshots,
	}
}

var closingNotes = map[parity.Status]string{
	parity.Fixed:         "A later check found the undercut gone.",
	parity.NotReproduced: "The seller’s own page did not show Google’s price.",
	parity.Lapsed:        "Google stopped listing this seller.",
	parity.Expired:       "The night has passed.",
}

func closing(f finding.Finding) happening {
	if f.ClosedBy != "" {
		return happening{At: f.ClosedAt, What: label(f.Status) + " by " + f.ClosedBy, Note: f.Reason}
	}
	return happening{
		At:   f.ClosedAt,
		What: label(f.Status),
		Note: cmp.Or(f.Withdrawal.Sentence(), closingNotes[f.Status]),
	}
}
