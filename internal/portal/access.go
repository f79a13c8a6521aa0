package portal

import "github.com/stayparity/stayparity/internal/account"

// Access is who may use a route. The operations check again; this spares a page that could only refuse.
type Access struct {
	Role      account.Role // the least; empty if the route needs no sign-in
	AllHotels bool         // it is about the whole account, and so not for a user of only some hotels
}

var (
	anyone  = Access{}
	viewers = Access{Role: account.Viewer}
	members = Access{Role: account.Member}
	admins  = Access{Role: account.Admin}

	membersOfAllHotels = Access{Role: account.Member, AllHotels: true}
	adminsOfAllHotels  = Access{Role: account.Admin, AllHotels: true}
)

// check refuses an actor who does not have the access.
func (a Access) check(actor account.Actor) error {
	switch {
	case a == anyone:
		return nil
	case a.AllHotels:
		return actor.RequireAllHotels(a.Role)
	default:
		return actor.Require(a.Role)
	}
}
