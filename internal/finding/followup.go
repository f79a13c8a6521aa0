package finding

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// CaseChange is what a user changes of a case, as typed. A nil field stays, and an empty one is cleared.
type CaseChange struct {
	Owner       *string // a user's e-mail address or id
	FollowUp    *string // a date
	TestBooking *string
}

// ChangeCases sets the owner, follow-up date or test booking of some cases: of all of them, or else of none.
func (s *Service) ChangeCases(ctx context.Context, actor account.Actor, ids []ident.ID, change CaseChange) error {
	cases, err := s.CasesToChange(ctx, actor, ids)
	if err != nil {
		return err
	}

	owner, err := s.findOwner(ctx, actor, trimmed(change.Owner), cases)
	if err != nil {
		return err
	}
	followUp, err := parseFollowUp(trimmed(change.FollowUp))
	if err != nil {
		return err
	}
	booking := trimmed(change.TestBooking)
	if booking != "" {
		if err := fault.CheckName("testBooking", booking); err != nil {
			return err
		}
	}

	_, err = s.DB.Exec(ctx, actor.Scope(), `
		UPDATE cases SET
			owner_id = CASE WHEN $2 THEN nullif(CAST($3 AS BIGINT), 0) ELSE owner_id END,
			was_owned = CASE WHEN $2 THEN CAST($3 AS BIGINT) <> 0 ELSE was_owned END,
			follow_up = CASE WHEN $4 THEN $5 ELSE follow_up END,
			test_booking = CASE WHEN $6 THEN $7 ELSE test_booking END,
			change_number = 0
		WHERE id = ANY($1) AND `+inScope,
		store.AnyOf(ids),
		change.Owner != nil, owner,
		change.FollowUp != nil, followUp,
		change.TestBooking != nil, booking)
	if err != nil {
		return fmt.Errorf("changing cases: %w", err)
	}
	return nil
}

// CasesToChange is how a change of several cases starts. It refuses if any of them is out of the actor's reach.
func (s *Service) CasesToChange(ctx context.Context, actor account.Actor, ids []ident.ID) ([]Case, error) {
	if err := actor.Require(account.Member); err != nil {
		return nil, err
	}
	if len(ids) > store.MaxLimit {
		return nil, fault.Field("ids", "may have at most %d items", store.MaxLimit)
	}

	cases, err := CasesByIDs(ctx, s.DB, actor.Scope(), ids)
	if err != nil {
		return nil, err
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(cases) < len(distinct) {
		return nil, fault.Missing("case")
	}
	return cases, nil
}

func trimmed(text *string) string {
	if text == nil {
		return ""
	}
	return strings.TrimSpace(*text)
}

func parseFollowUp(text string) (chrono.Date, error) {
	if text == "" {
		return 0, nil
	}
	date, err := chrono.ParseDate(text)
	if err != nil {
		return 0, fault.Field("followUp", "%v", err)
	}
	return date, nil
}

// findOwner finds the user with an address or an id, who must be able to work on all the cases. No name is nobody.
func (s *Service) findOwner(ctx context.Context, actor account.Actor, name string, cases []Case) (ident.ID, error) {
	if name == "" {
		return 0, nil
	}
	colleagues, err := account.Colleagues(ctx, s.DB, actor.Scope())
	if err != nil {
		return 0, err
	}

	i := slices.IndexFunc(colleagues, func(user account.Actor) bool {
		return strings.EqualFold(user.Name, name) || user.User.String() == name
	})
	if i < 0 {
		return 0, fault.Field("owner", "%.100q is not a user of this account", name)
	}

	owner := colleagues[i]
	if !owner.Role.Includes(account.Member) {
		return 0, fault.Field("owner", "%s is a viewer, and may not work on cases", owner.Name)
	}
	for _, c := range cases {
		if owner.Scope().Reaches(actor.Account, c.Hotel) {
			continue
		}
		h, err := hotel.Find(ctx, s.DB, actor, account.Member, c.Hotel)
		if err != nil {
			return 0, err
		}
		return 0, fault.Field("owner", "%s does not reach %s", owner.Name, h.Name)
	}
	return owner.User, nil
}
