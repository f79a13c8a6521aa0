package account_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestUsersAndTokensReachOnlyTheirHotels(t *testing.T) {
	servertest.Run(t,
		aUserOfARegionFollowsItsHotels,
		deletingSomeonesLastRegionLeavesThemNoHotel,
		aTokenReachesNoMoreThanItsUser,
		nobodyGrantsMoreThanTheyHave,
		aRegionalAdministratorManagesOnlyTheRegionsPeople,
		aDeletedHotelPutsNobodyBeyondReach,
		aSecondInvitationChangesTheFirstAndEndsItsLink,
		anAccountKeepsAnAdministratorOfAllHotels,
		regionsHaveDifferentNamesAndOnlyTheAccountsHotels,
	)
}

func ofHotels(hotels ...*servertest.Hotel) (selection account.Selection) {
	for _, h := range hotels {
		selection.Hotels = append(selection.Hotels, h.ID)
	}
	return selection
}

func ofRegion(region account.Region) account.Selection {
	return account.Selection{Regions: []ident.ID{region.ID}}
}

func wantHotels(t *testing.T, a *servertest.Account, want ...string) {
	t.Helper()
	type named struct {
		Name string `json:"name"`
	}

	var names []string
	for _, h := range servertest.Call[store.List[named]](a, "GET", "/hotels", nil).Items {
		names = append(names, h.Name)
	}
	slices.Sort(names)
	servertest.Equal(t, "hotels", names, want)
}

func newToken(a *servertest.Account, selection account.Selection) (*servertest.Account, ident.ID) {
	token := servertest.Call[account.Token](a, "POST", "/tokens",
		account.TokenDetails{Name: "Test", Selection: selection})
	return a.WithToken(token.Secret), token.ID
}

func userPath(a *servertest.Account) string { return "/users/" + a.Actor.User.String() }

func aUserOfARegionFollowsItsHotels(t *testing.T, aurora *servertest.Hotel) {
	brisa, cedar := aurora.NewHotel("Brisa"), aurora.NewHotel("Cedar")
	north := aurora.NewRegion("North", brisa)
	user := aurora.AsUserOf(account.Member, ofRegion(north))
	wantHotels(t, user, "Brisa")

	aurora.OK("PUT", "/regions/"+north.ID.String(), account.RegionDetails{
		Name:   "North",
		Hotels: ofHotels(cedar).Hotels,
	})
	wantHotels(t, user, "Cedar")
	user.WantStatus(http.StatusNotFound, "GET", brisa.Path, nil)
}

func deletingSomeonesLastRegionLeavesThemNoHotel(t *testing.T, aurora *servertest.Hotel) {
	north := aurora.NewRegion("North", aurora)
	user := aurora.AsUserOf(account.Member, ofRegion(north))

	aurora.OK("DELETE", "/regions/"+north.ID.String(), nil)

	wantHotels(t, user)
}

func aTokenReachesNoMoreThanItsUser(t *testing.T, aurora *servertest.Hotel) {
	brisa, cedar := aurora.NewHotel("Brisa"), aurora.NewHotel("Cedar")
	user := aurora.As(account.Member)
	token, _ := newToken(user, ofHotels(aurora, brisa))
	wantHotels(t, token, "Brisa", "Hotel Aurora")

	aurora.OK("PUT", userPath(user)+"/hotels", ofHotels(brisa, cedar))

	wantHotels(t, token, "Brisa")
}

func nobodyGrantsMoreThanTheyHave(t *testing.T, aurora *servertest.Hotel) {
	brisa := aurora.NewHotel("Brisa")
	both := aurora.NewRegion("Both", aurora, brisa)
	_, wideToken := newToken(aurora.Account, account.Selection{})
	limited, _ := newToken(aurora.Account, ofHotels(brisa))

	for _, tooMuch := range []account.Selection{ofHotels(aurora), ofRegion(both)} {
		limited.WantStatus(http.StatusNotFound, "POST", "/tokens",
			account.TokenDetails{Name: "Test", Selection: tooMuch})
		invitee := account.Invitee{Email: "eva@hotel.example", Role: account.Admin, Selection: tooMuch}
		limited.WantStatus(http.StatusNotFound, "POST", "/invitations", invitee)
	}
	limited.WantStatus(http.StatusNotFound, "DELETE", "/tokens/"+wideToken.String(), nil)
	listed := servertest.Call[store.List[account.Token]](limited, "GET", "/tokens", nil).Items
	servertest.Equal(t, "tokens that it lists", len(listed), 1)
	aurora.WantStatus(http.StatusUnprocessableEntity, "POST", "/tokens", `{"name": "Test", "hotelIds": []}`)

	unspecified, _ := newToken(limited, account.Selection{})
	wantHotels(t, unspecified, "Brisa")
	wantHotels(t, limited.As(account.Admin), "Brisa")
}

func aRegionalAdministratorManagesOnlyTheRegionsPeople(t *testing.T, aurora *servertest.Hotel) {
	brisa := aurora.NewHotel("Brisa")
	north, south := aurora.NewRegion("North", aurora), aurora.NewRegion("South", brisa)
	admin := aurora.AsUserOf(account.Admin, ofRegion(south))
	northerner := aurora.AsUserOf(account.Member, account.Selection{
		Regions: []ident.ID{north.ID},
		Hotels:  []ident.ID{aurora.ID},
	})
	southerner := aurora.AsUserOf(account.Member, ofHotels(brisa))

	admin.OK("PATCH", userPath(southerner), `{"role": "viewer"}`)
	admin.WantStatus(http.StatusForbidden, "DELETE", userPath(northerner), nil)
	admin.WantStatus(http.StatusForbidden, "DELETE", userPath(aurora.Account), nil)
	admin.WantStatus(http.StatusForbidden, "PUT", "/regions/"+south.ID.String(), `{"name": "All"}`)

	for _, list := range []string{"/users", "/regions", "/tokens", "/audit-log"} {
		reply := string(admin.OK("GET", list, nil))
		for _, unseen := range []string{north.ID.String(), "North", aurora.ID.String(), "Aurora"} {
			if strings.Contains(reply, unseen) {
				t.Errorf("%s shows %s: %s", list, unseen, reply)
			}
		}
	}
}

func aDeletedHotelPutsNobodyBeyondReach(_ *testing.T, aurora *servertest.Hotel) {
	brisa := aurora.NewHotel("Brisa")
	admin := aurora.AsUserOf(account.Admin, ofRegion(aurora.NewRegion("North", aurora, brisa)))
	member := aurora.AsUserOf(account.Member, ofHotels(aurora, brisa))

	aurora.OK("DELETE", brisa.Path, nil)

	admin.OK("PATCH", userPath(member), `{"role": "viewer"}`)
}

func aSecondInvitationChangesTheFirstAndEndsItsLink(t *testing.T, aurora *servertest.Hotel) {
	invitee := account.Invitee{Email: "eva@hotel.example", Role: account.Admin}
	first := servertest.Call[account.Invitation](aurora.Account, "POST", "/invitations", invitee)
	invitee.Role, invitee.Selection = account.Viewer, ofHotels(aurora)
	second := servertest.Call[account.Invitation](aurora.Account, "POST", "/invitations", invitee)

	holderOf := func(invitation account.Invitation) (account.Actor, error) {
		_, token, _ := strings.Cut(invitation.Link, "token=")
		return aurora.Server.Accounts.LinkHolder(t.Context(), token)
	}
	if _, err := holderOf(first); err == nil {
		t.Error("the first link still works")
	}

	eva, err := holderOf(second)
	servertest.Must(t, err)
	servertest.Equal(t, "her id", eva.User, first.ID)
	servertest.Equal(t, "her role", eva.Role, account.Viewer)
	servertest.Equal(t, "her hotels", eva.Hotels, invitee.Hotels)
}

func anAccountKeepsAnAdministratorOfAllHotels(_ *testing.T, aurora *servertest.Hotel) {
	self := userPath(aurora.Account)

	aurora.WantStatus(http.StatusUnprocessableEntity, "PUT", self+"/hotels", ofHotels(aurora))
	aurora.WantStatus(http.StatusUnprocessableEntity, "PATCH", self, `{"role": "viewer"}`)
	aurora.WantStatus(http.StatusUnprocessableEntity, "DELETE", self, nil)
}

func regionsHaveDifferentNamesAndOnlyTheAccountsHotels(_ *testing.T, aurora *servertest.Hotel) {
	aurora.NewRegion("North")
	foreign := aurora.Server.NewAccount().NewHotel("Foreign")

	aurora.WantStatus(http.StatusUnprocessableEntity, "POST", "/regions", `{"name": " north "}`)
	aurora.WantStatus(http.StatusNotFound, "POST", "/regions", account.RegionDetails{
		Name:   "East",
		Hotels: ofHotels(foreign).Hotels,
	})
	aurora.WantStatus(http.StatusNotFound, "POST", "/tokens",
		account.TokenDetails{Name: "Test", Selection: ofHotels(foreign)})
}
