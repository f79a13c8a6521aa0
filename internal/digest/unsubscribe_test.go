package digest_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAnAddressDecidesForItself(t *testing.T) {
	play(t, oneClickUnsubscribesForGood)
}

// visit calls a link as a mail provider would, and gives the status, the policy and the page.
func (w world) visit(method, url string) string {
	w.t.Helper()
	body := strings.NewReader("List-Unsubscribe=One-Click")
	request, err := http.NewRequestWithContext(w.t.Context(), method, url, body)
	servertest.Must(w.t, err)
	request.Close = true
	request.Header = http.Header{"Origin": {"https://mail.example"}, "Sec-Fetch-Site": {"cross-site"}}

	response, err := http.DefaultClient.Do(request)
	servertest.Must(w.t, err)
	defer response.Body.Close()

	page, err := io.ReadAll(response.Body)
	servertest.Must(w.t, err)
	return response.Status + response.Header.Get("Content-Security-Policy") + string(page)
}

func oneClickUnsubscribesForGood(w world) {
	const reader = "o'neil&co@hotel.example"
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, reader, atSeven)
	got := w.one(time.Monday, 7)
	link := strings.Trim(got.Header.Get("List-Unsubscribe"), "<>")
	w.says(got.Text+got.HTML, link, link)

	// Neither a scanner that follows the link nor a damaged one changes anything.
	w.says(w.visit("GET", link), "200", "default-src 'none'", "o&#39;neil&amp;co@hotel.example", `<form method="post"`)
	w.says(w.visit("POST", link[:len(link)-4]), "404", "does not work")
	w.one(time.Tuesday, 7)

	for range 2 {
		w.says(w.visit("POST", link), "200", "You are unsubscribed")
	}
	w.refuses(http.StatusUnprocessableEntity, "has unsubscribed", path+"/test-digest", nil)

	// It stays so when it is added again, here or at another hotel.
	w.OK("DELETE", path, nil)
	for _, again := range []string{w.add(h, reader, atSeven), w.add(w.NewHotel("Hotel Buk"), reader, atSeven)} {
		servertest.Equal(w.t, "state", w.recipient(again).State, digest.Unsubscribed)
	}
	w.none(time.Wednesday, 7)

	w.says(w.visit("GET", link), "Subscribe again")
	w.says(w.visit("POST", link+"?again"), "You are subscribed again")
	w.says(w.one(time.Thursday, 7).Subject, "2 hotels")
}
