package account

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Role is what an actor may do.
type Role string

// The roles. A member may do all that a poster or a viewer may, and an administrator all that a member may.
const (
	Poster Role = "poster" // an API token that only posts checks
	Viewer Role = "viewer" // reads, and changes nothing
	Member Role = "member"
	Admin  Role = "admin"
)

// Includes reports whether the role may do all that another may.
func (r Role) Includes(other Role) bool {
	return r == other || r == Admin || (r == Member && other != Admin)
}

// Actor is who asks for an operation. Every operation takes one, and reaches only the hotels of its Scope.
type Actor struct {
	Account ident.ID
	User    ident.ID // zero for the server itself
	Name    string   // for the audit log
	Role    Role

	// A limited actor reaches only Hotels; any other reaches all of the account's.
	Limited bool
	Hotels  []ident.ID
	Regions []ident.ID // that a limited actor reaches whole; their present hotels are among Hotels

	RegionName string // of the one region that it has been narrowed to for a list or a report, if any
}

// System is the server acting for an account, as in a scheduled check.
func System(account ident.ID) Actor {
	return Actor{Account: account, Name: "StayParity", Role: Admin}
}

// Scope is the hotels that the actor reaches.
func (a Actor) Scope() store.Scope {
	if a.Limited {
		return store.HotelsScope(a.Account, a.Hotels...)
	}
	return store.AccountScope(a.Account)
}

// Require refuses an actor whose role does not include the given one.
func (a Actor) Require(role Role) error {
	switch {
	case a.Role.Includes(role):
		return nil
	case a.Role == Poster:
		return fault.New(fault.Forbidden, "this token may only post checks")
	case role == Admin:
		return fault.New(fault.Forbidden, "only an administrator may do this")
	default:
		return fault.New(fault.Forbidden, "a viewer may read, but not change anything")
	}
}

// RequireAllHotels is Require for what applies to the whole account, such as its keys and exchange rates.
func (a Actor) RequireAllHotels(role Role) error {
	if err := a.Require(role); err != nil {
		return err
	}
	if a.Limited {
		return fault.New(fault.Forbidden, "this applies to all hotels, so only someone who reaches them all may do it")
	}
	return nil
}

// narrowedTo is the actor with only those of its hotels that a selection includes.
func (a Actor) narrowedTo(ctx context.Context, q store.Querier, selection Selection) (Actor, error) {
	if selection.IsAll() {
		return a, nil
	}

	hotels, err := selection.hotelsWithin(ctx, q, a.Scope())
	if err != nil {
		return Actor{}, err
	}

	regions := selection.Regions
	if a.Limited {
		regions = common(regions, a.Regions)
	}

	a.Limited = true
	a.Hotels = hotels
	a.Regions = regions
	return a, nil
}
