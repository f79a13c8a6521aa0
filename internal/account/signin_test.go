package account_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

const password = "correct horse battery"

func TestPeopleSignInWithAPassword(t *testing.T) {
	servertest.Run(t,
		anAddressMayBeInSeveralAccounts,
		onePersonsFailuresLockNobodyElseOut,
		expiredSessionsAreDeletedInTheBackground,
	)
}

// join invites an address and accepts the invitation. The server sends no mail, so the link is in the reply.
func join(t *testing.T, a *servertest.Account, email, password string) {
	t.Helper()
	invitation := servertest.Call[account.Invitation](a, "POST", "/invitations",
		account.Invitee{Email: email, Role: account.Member})

	_, token, _ := strings.Cut(invitation.Link, "token=")
	_, err := a.Server.Accounts.UseLink(t.Context(), token, password)
	servertest.Must(t, err)
}

func anAddressMayBeInSeveralAccounts(t *testing.T, h *servertest.Hotel) {
	const email = "eva@hotel.example"
	accounts, client := h.Server.Accounts, netip.MustParseAddr("192.0.2.1")
	first, second, third := h.Account, h.Server.NewAccount(), h.Server.NewAccount()
	join(t, first, email, password)
	join(t, second, email, password)
	join(t, third, email, "a password of its own")

	wantAccount := func(typed account.Credentials, want *servertest.Account) {
		t.Helper()
		session, err := accounts.SignIn(t.Context(), typed, client)
		servertest.Must(t, err)
		actor, err := accounts.Session(t.Context(), session)
		servertest.Must(t, err)
		servertest.Equal(t, "the account", actor.Account, want.Actor.Account)
	}
	wantAccount(account.Credentials{Email: email, Password: "a password of its own"}, third)
	wantAccount(account.Credentials{Email: email, Password: password, Account: second.Actor.Account}, second)

	_, err := accounts.SignIn(t.Context(), account.Credentials{Email: email, Password: password}, client)
	if several, ok := errors.AsType[*account.SeveralAccountsError](err); !ok || len(several.Accounts) != 2 {
		t.Errorf("the password of two accounts gave %v", err)
	}

	wrongAccount := account.Credentials{Email: email, Password: password, Account: third.Actor.Account}
	if _, err := accounts.SignIn(t.Context(), wrongAccount, client); !fault.Is(err, fault.Invalid) {
		t.Errorf("one account's password, for another, gave %v", err)
	}
}

func onePersonsFailuresLockNobodyElseOut(t *testing.T, h *servertest.Hotel) {
	join(t, h.Account, "jan@hotel.example", password)
	signIn := func(email string, n int) error {
		// All addresses of one IPv6 network are one client.
		client := netip.MustParseAddr(fmt.Sprintf("2001:db8::%d", n))
		_, err := h.Server.Accounts.SignIn(t.Context(), account.Credentials{Email: email, Password: password}, client)
		return err
	}

	for n := range 31 {
		want := fault.Invalid
		if n >= 10 {
			want = fault.TooMany
		}
		if err := signIn("guessed@hotel.example", n); !fault.Is(err, want) {
			t.Fatalf("guess %d gave %v", n+1, err)
		}
	}

	for n := range 3 {
		servertest.Must(t, signIn("jan@hotel.example", n))
	}
	for n, want := range []fault.Kind{fault.Invalid, fault.Invalid, fault.TooMany} {
		if err := signIn("another@hotel.example", n); !fault.Is(err, want) {
			t.Errorf("the busy client's guess %d at another address gave %v", n+1, err)
		}
	}
}

func expiredSessionsAreDeletedInTheBackground(t *testing.T, h *servertest.Hotel) {
	s := h.Server
	_, err := s.Accounts.StartSession(t.Context(), h.Actor.User)
	servertest.Must(t, err)

	s.Clock.Advance(account.SessionLife + time.Minute)
	servertest.Must(t, s.Jobs.RunChore(t.Context(), "delete expired sessions"))

	left, err := store.Value[int](t.Context(), s.DB, store.Unscoped, `SELECT count(*) FROM sessions`)
	servertest.Must(t, err)
	servertest.Equal(t, "sessions", left, 0)
}
