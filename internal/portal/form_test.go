package portal_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestEveryFormGoesThroughTheFrame(t *testing.T) {
	servertest.Run(t,
		aFormPastTheLimitIsRefusedUnread,
		aDoubleClickAddsOneHotel,
		aDoubleClickShowsTheOneTokenToTheSecondRequest,
		anOldFormSavesOnlyWhatItsUserChanged,
		aDoubleClickMakesOneSigningKey,
		anOldFormSaysWhenSomeoneChangedTheSameField,
		anOldFollowUpFormKeepsTheCasesNewOwner,
		anOldRuleFormKeepsTheNewWebhookURL,
	)
}

// openedForm is a form as a browser holds it after its page was opened.
type openedForm struct {
	client *client
	action string
	values url.Values
}

// form finds the form with a button on a page that was read from a path.
func (c *client) form(page reply, path, button string) openedForm {
	c.t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(page.body))
	must(c.t, err)

	form := document.Find(`form:has(button:contains("` + button + `"))`).First()
	if form.Length() == 0 {
		c.t.Fatalf("%s has no form with %q", path, button)
	}

	values := url.Values{}
	sent := form.Find("input[name]").Not("[type=checkbox]:not([checked]), [type=radio]:not([checked]), [type=file]")
	for _, input := range sent.EachIter() {
		values.Add(input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	for _, chosen := range form.Find("option[selected]").EachIter() {
		values.Add(chosen.Closest("select").AttrOr("name", ""), chosen.AttrOr("value", ""))
	}
	return openedForm{client: c, action: form.AttrOr("action", path), values: values}
}

func (c *client) openForm(path, button string) openedForm {
	c.t.Helper()
	return c.form(c.get(path).want(c.t, http.StatusOK), path, button)
}

func (f openedForm) fill(name, value string) openedForm {
	f.values.Set(name, value)
	return f
}

func (f openedForm) send() reply { return f.client.do(http.MethodPost, f.action, f.values) }

// submit sends a form that must be taken, and follows it to the next page.
func (f openedForm) submit() reply {
	f.client.t.Helper()
	return f.client.get(f.send().want(f.client.t, http.StatusSeeOther).header.Get("Location"))
}

func aFormPastTheLimitIsRefusedUnread(t *testing.T, h *servertest.Hotel) {
	body := iotest.ErrReader(errors.New("the body was read"))
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, h.Path+"/settings/hotel", body)
	request.ContentLength = 1 << 30
	request.Header.Set("Content-Type", "multipart/form-data; boundary=x")
	request.AddCookie(sessionOf(t, h.Server, h.Actor.User))

	answer := httptest.NewRecorder()
	h.Server.Portal.ServeHTTP(answer, request)

	got := reply{status: answer.Code, body: answer.Body.String()}
	got.want(t, http.StatusRequestEntityTooLarge, "larger than the limit of 1 MiB")
}

func aDoubleClickAddsOneHotel(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	form := c.openForm("/hotels/new", "Save hotel").fill("name", "Villa Marisol").fill("timezone", "Europe/Madrid")

	var answers [2]reply
	var clicks sync.WaitGroup
	for i := range answers {
		clicks.Go(func() { answers[i] = form.send() })
	}
	clicks.Wait()

	hotels := servertest.Call[store.List[hotel.Hotel]](h.Account, "GET", "/hotels", nil).Items
	servertest.Equal(t, "hotels", len(hotels), 2)
	for _, answer := range answers {
		servertest.Equal(t, "the next page", answer.header.Get("Location"), "/hotels/"+hotels[0].ID.String()+"/prices")
	}

	form.fill("name", "Villa Luna").submit().want(t, http.StatusOK, "Villa Luna is added")
}

func aDoubleClickShowsTheOneTokenToTheSecondRequest(t *testing.T, h *servertest.Hotel) {
	form := visitorOf(t, h).openForm("/settings/tokens", "Create token").fill("name", "Rate shopper")

	first := form.submit().text(t, ".copyable code")
	second := form.submit().text(t, ".copyable code")
	if first == "" || first != second {
		t.Errorf("the tokens shown are %q and %q", first, second)
	}
}

func anOldFormSavesOnlyWhatItsUserChanged(t *testing.T, h *servertest.Hotel) {
	form := visitorOf(t, h).openForm(h.Path+"/settings/hotel", "Save hotel")
	h.OK("PATCH", h.Path, `{"timezone": "Europe/Vienna"}`)

	form.fill("name", "Aurora Palace").submit()

	saved := servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil)
	servertest.Equal(t, "the hotel", []string{saved.Name, saved.Timezone}, []string{"Aurora Palace", "Europe/Vienna"})
}

func anOldFormSaysWhenSomeoneChangedTheSameField(t *testing.T, h *servertest.Hotel) {
	c, path := visitorOf(t, h), h.Path+"/settings/hotel"
	form := c.openForm(path, "Save hotel")
	h.OK("PATCH", h.Path, `{"name": "Aurora Garden", "timezone": "Europe/Vienna"}`)

	refusal := form.fill("name", "Aurora Palace").send()
	refusal.want(t, http.StatusUnprocessableEntity, "Someone changed this to “Aurora Garden”")
	c.form(refusal, path, "Save hotel").submit()

	saved := servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil)
	servertest.Equal(t, "the hotel", []string{saved.Name, saved.Timezone}, []string{"Aurora Palace", "Europe/Vienna"})
}

func aDoubleClickMakesOneSigningKey(t *testing.T, h *servertest.Hotel) {
	form := visitorOf(t, h).openForm("/settings/webhooks", "Replace it now").fill("replace", "on")

	first := form.submit().text(t, ".copyable code")
	second := form.submit().text(t, ".copyable code")
	if first == "" || first != second {
		t.Errorf("the keys shown are %q and %q", first, second)
	}
}

func anOldFollowUpFormKeepsTheCasesNewOwner(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)
	form := visitorOf(t, h).openForm(newestCase(h), "Save")
	h.OK("PATCH", newestCase(h), map[string]string{"owner": h.Actor.Name, "testBooking": "AB-1"})

	form.fill("followUp", h.Today.String()).submit()

	saved := servertest.Call[api.Case](h.Account, "GET", newestCase(h), nil)
	got := []string{saved.Owner, saved.TestBooking, saved.FollowUp.String()}
	servertest.Equal(t, "the follow-up", got, []string{h.Actor.Name, "AB-1", h.Today.String()})
}

func anOldRuleFormKeepsTheNewWebhookURL(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })
	form := visitorOf(t, h).openForm(h.Path+"/settings/alerts/rule", "Save rule")
	h.SetRule(func(rule *hotel.AlertRule) {
		rule.WebhookURL = h.Server.Receiver.URL + "/new"
		rule.SendClosed = true
	})

	form.fill("minDeltaPct", "7").submit()

	saved := servertest.Call[hotel.AlertRule](h.Account, "GET", h.Path+"/alert-rule", nil)
	if saved.WebhookURL != h.Rule.WebhookURL || !saved.SendClosed || saved.MinDeltaPct.String() != "7" {
		t.Errorf("the rule is %+v", saved)
	}
}

func TestADoubleClickOnCreateAccountSignsInEvenOnAnotherNode(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		link, err := s.Accounts.SetupLink(t.Context())
		must(t, err)
		form := stranger(t, s).openForm(strings.TrimPrefix(link, s.URL), "Create account")
		form.fill("name", "Aurora").fill("email", "eva@hotel.example").fill("password", password).send()

		// The browser dropped the first answer, and its cookie with it.
		form.client = stranger(t, s.Node())
		form.submit().want(t, http.StatusOK, "eva@hotel.example")
	})
}
