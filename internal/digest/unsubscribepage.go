package digest

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"

	"github.com/stayparity/stayparity/internal/base/fault"
)

var (
	//go:embed templates/unsubscribe.css
	pageStyle     string
	pageStyleHash = sha256.Sum256([]byte(pageStyle))

	pagePolicy = "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; " +
		"style-src 'sha256-" + base64.StdEncoding.EncodeToString(pageStyleHash[:]) + "'"
)

type unsubscribePage struct {
	status int

	Title       string
	Text        string
	OffersStop  bool
	OffersStart bool
	Style       template.CSS
}

// ServeUnsubscribe takes the one-click POST of RFC 8058, whose only credential is the token. A GET only
// asks, since mail scanners follow links.
func (s *Service) ServeUnsubscribe(w http.ResponseWriter, r *http.Request) {
	page, err := s.answerUnsubscribe(r)
	if err != nil {
		public := fault.Public(r.Context(), s.Log, err)
		page = unsubscribePage{
			status: int(public.Kind),
			Title:  "Nothing has changed",
			Text:   "Please try again: " + public.Message + ".",
		}
	}
	page.Style = template.CSS(pageStyle)

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Robots-Tag", "noindex")

	w.WriteHeader(page.status)
	_ = htmlTemplates.ExecuteTemplate(w, "unsubscribe.html", page) // it fails only if the reader has gone
}

func (s *Service) answerUnsubscribe(r *http.Request) (unsubscribePage, error) {
	to, ok := s.readToken(r.PathValue("token"))
	if !ok {
		return unsubscribePage{
			status: http.StatusNotFound,
			Title:  "This link does not work",
			Text:   "Part of it may be missing. Use the link at the foot of a digest.",
		}, nil
	}

	isPost := r.Method == http.MethodPost
	if isPost && r.URL.Query().Has("again") {
		page := unsubscribePage{status: http.StatusOK, Title: "You are subscribed again"}
		page.Text = to.email + " will get the digests and reports that it is listed for."
		return page, s.resubscribe(r.Context(), to)
	}
	if isPost {
		if err := s.unsubscribe(r.Context(), to); err != nil {
			return unsubscribePage{}, err
		}
	}

	unsubscribed, err := s.hasUnsubscribed(r.Context(), to)
	page := unsubscribePage{
		status:      http.StatusOK,
		Title:       "Stop these digests?",
		Text:        to.email + " will get no more digests or reports, for any hotel of this account.",
		OffersStop:  !unsubscribed,
		OffersStart: unsubscribed,
	}
	if unsubscribed {
		page.Title = "You are unsubscribed"
	}
	return page, err
}
