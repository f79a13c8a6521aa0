// Package account holds accounts, their users, and the credentials that say who is acting.
package account

import (
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// Role is what an actor may do.
type Role string

// The roles. Each may do all that the one before may.
const (
	Poster Role = "poster" // an API token that only posts checks
	Member Role = "member"
	Admin  Role = "admin"
)

// Actor is who asks for an operation. Every operation takes one, and reaches only its account's data.
type Actor struct {
	Account ident.ID
	User    ident.ID // zero for the server itself
	Name    string   // for the audit log
	Role    Role
}

// System is the server acting for an account, as in a scheduled check.
func System(account ident.ID) Actor { return Actor{Account: account, Name: "StayParity", Role: Admin} }

// Require refuses an actor below a role.
func (a Actor) Require(role Role) error {
	switch {
	case a.Role == Admin || a.Role == role || a.Role == Member && role == Poster:
		return nil
	case a.Role == Poster:
		return fault.New(fault.Forbidden, "this token may only post checks")
	}
	return fault.New(fault.Forbidden, "only an administrator may do this")
}
