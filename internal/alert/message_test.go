package alert_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestChatMessagesAreCompleteAndGathered(t *testing.T) {
	servertest.Run(t,
		aMessageHasAllThatAHotelierNeeds,
		theFirstMessageGoesAtOnceAndTheRestGatherForAMinute,
		aGapThatGrowsTwiceInAMinuteIsToldOnce,
		aTestDoesNotDelayTheFirstMessage,
		chatNeedsNoSigningKey,
	)
}

func textOf(t *testing.T, request servertest.Request) string {
	t.Helper()
	return bodyOf[fields](t, request)["text"].(string)
}

func aMessageHasAllThatAHotelierNeeds(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.GoogleChat, nil)

	undercutInKoruna(h)

	text := strings.ReplaceAll(textOf(t, h.Requests(1)[0]), "\u00a0", " ")
	wantWords(t, text, "Hotel Aurora: Booking.com is 10% cheaper", "for 2 nights, 2 guests",
		"CZK 4,500.00 against your CZK 5,000.00 a night", "Confirmed.", "Next step: ",
		"<"+h.Server.URL+"/cases/"+h.Findings()[0].Case.String()+"|")
	if strings.Contains(text, "€") {
		t.Errorf("a koruna hotel reads of euros: %s", text)
	}
}

func theFirstMessageGoesAtOnceAndTheRestGatherForAMinute(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Slack, nil)
	h.Undercut(18000, servertest.Nights(60)...)
	wantWords(t, textOf(t, h.Requests(1)[0]), "10% cheaper on 60 nights")
	h.Settled()

	var readings []parity.Reading
	for seller := range 11 {
		readings = append(readings, h.Pair(parity.Channel(fmt.Sprint("seller-", seller)), 70+seller, 20000, 18000)...)
	}
	h.Check(readings...)
	h.Undercut(20000, servertest.Nights(60)...)
	h.Server.Clock.Advance(time.Minute)

	for _, d := range h.Settled() {
		servertest.Equal(t, "a delivery", outcomeOf(d), outcome{Status: alert.Delivered, Attempts: 1})
	}
	wantSent(t, h, 2)
	wantWords(t, textOf(t, h.Requests(2)[1]), "Undercuts: 11 new, 1 closed", "more cases in StayParity")
}

func aGapThatGrowsTwiceInAMinuteIsToldOnce(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Slack, nil)
	h.Undercut(19000, 30)
	h.Settled()

	h.Undercut(17000, 30)
	h.Undercut(15000, 30)
	h.Server.Clock.Advance(time.Minute)

	wantEnd(t, h, alert.Cancelled, "", 0)
	wantSent(t, h, 2)
	wantWords(t, textOf(t, h.Requests(2)[1]), "Booking.com is now 25% cheaper")
}

func aTestDoesNotDelayTheFirstMessage(t *testing.T, h *servertest.Hotel) {
	path := useDestination(h, alert.Slack, nil)

	h.OK("POST", path+"/test", nil)
	wantWords(t, textOf(t, h.Requests(1)[0]), "This is a test")

	h.Undercut(18000, 30)
	delivered := wantEnd(t, h, alert.Delivered, "", 1)
	if waited := delivered.Log[0].StartedAt.Sub(delivered.CreatedAt); waited > 50*time.Second {
		t.Errorf("it waited %v", waited)
	}
}

func chatNeedsNoSigningKey(t *testing.T, h *servertest.Hotel) {
	h.OK("DELETE", "/signing-key", nil)
	useDestination(h, alert.Teams, nil)
	answerWith(h, http.StatusAccepted)

	h.Undercut(18000, 30)

	wantEnd(t, h, alert.Delivered, "", 1)
	wantWords(t, string(h.Requests(1)[0].Body), "AdaptiveCard", "10% cheaper")
}

func TestAnAddressGetsAlertsByMail(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		smtp := mailtest.StartWith(t, mailtest.Options{Encryption: mailtest.StartTLS})
		s := servertest.Start(t, at, func(c *server.Config) { c.SMTPURL = smtp.URL + "?ca=" + smtp.CAFile })

		t.Run("It hears of a case, and of its end", func(t *testing.T) {
			h := s.NewAccount().NewHotel("Inn <b> & Spa")
			useDestination(h, alert.Email, fields{"email": "Desk@hotel.example"})

			h.Undercut(18000, 30, 31)
			got := smtp.Next(t)
			servertest.Equal(t, "subject", got.Subject, "Inn <b> & Spa: Booking.com is 10% cheaper on 2 nights")
			wantWords(t, got.To+got.Text, "desk@hotel.example", "€180.00 against your €200.00", s.URL+"/cases/")
			wantWords(t, got.HTML, "Inn &lt;b&gt; &amp; Spa", "Open the case")
			h.Settled()

			h.Undercut(20000, 30, 31)
			s.Clock.Advance(time.Minute)
			wantWords(t, smtp.Next(t).Text, "the case against Booking.com is closed", "2 fixed")
			h.Settled()
		})

		t.Run("An address that later becomes a user's keeps to her hotels, and goes with her", func(t *testing.T) {
			own := s.NewAccount().NewHotel("Hotel Aurora")
			other := own.NewHotel("Hotel Thames")
			path := useDestination(own, alert.Email, fields{"email": "eva@hotel.example"})
			invitee := fields{"email": "eva@hotel.example", "role": "member", "hotelIds": []string{own.ID.String()}}
			eva := servertest.Call[account.Invitation](own.Account, "POST", "/invitations", invitee)
			wantWords(t, smtp.Next(t).Subject, "invited")

			other.Undercut(18000, 30)
			servertest.Equal(t, "alerts of the other hotel", len(listed(own.Account, path+"/deliveries")), 0)

			own.OK("DELETE", "/users/"+eva.ID.String(), nil)
			own.WantStatus(http.StatusNotFound, "GET", path, nil)
		})

		t.Run("An address that does not exist fails at once", func(t *testing.T) {
			h := s.NewAccount().NewHotel("Hotel Aurora")
			useDestination(h, alert.Email, fields{"email": "nobody@hotel.example"})

			h.Undercut(18000, 30)

			wantWords(t, wantEnd(t, h, alert.Failed, alert.Rejected, 1).Log[0].Problem, "refused the address")
		})

		t.Run("A user's address covers only her hotels, and goes with her", func(t *testing.T) {
			h := s.NewAccount().NewHotel("Hotel Aurora")
			own := account.Selection{Hotels: []ident.ID{h.ID}}
			user := h.AsUserOf(account.Member, own).Actor

			body := fields{"name": "All", "kind": "email", "email": user.Name}
			h.WantStatus(http.StatusUnprocessableEntity, "POST", "/destinations", body)

			useDestination(h, alert.Email, fields{"email": user.Name, "hotelIds": own.Hotels})
			h.OK("DELETE", "/users/"+user.User.String(), nil)
			servertest.Equal(t, "events", h.Undercut(18000, 30).Events, 0)
		})
	})
}
