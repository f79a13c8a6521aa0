package digest

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/store"
)

// UnsubscribePath is followed by {token}.
const UnsubscribePath = "/unsubscribe/"

// tokenPurpose keeps any other sealed text from passing for a token.
const tokenPurpose = "unsubscribe"

// The token is the address itself, sealed: it needs no row, and stays good for as long as the mail is kept.
func (s *Service) unsubscribeURL(to address) string {
	sealed := s.Box.Seal(tokenPurpose + " " + to.account.String() + " " + to.email)
	return string(s.Portal) + UnsubscribePath + base64.RawURLEncoding.EncodeToString(sealed)
}

func (s *Service) readToken(token string) (to address, ok bool) {
	sealed, _ := base64.RawURLEncoding.DecodeString(token) // a part of a token does not open
	text, err := s.Box.Open(sealed)
	parts := strings.SplitN(text, " ", 3)
	if err != nil || len(parts) != 3 || parts[0] != tokenPurpose {
		return address{}, false
	}
	return address{ident.Parse(parts[1]), parts[2]}, true
}

// unsubscribe stops all of an account's digests to an address: one mail may be about many hotels.
func (s *Service) unsubscribe(ctx context.Context, to address) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		now := s.Now()
		stopped, err := tx.Exec(ctx, store.Unscoped, `UPDATE recipients SET unsubscribed_at = $3, last_error = '' WHERE account_id = $1 AND email = $2 AND unsubscribed_at = 0`,
			to.account, to.email, now)
		if err != nil || stopped == 0 {
			return err
		}
		return account.Actor{Account: to.account, Name: to.email}.Audit(ctx, tx, now, "recipient.unsubscribed", "%s", prose.Count(int(stopped), "hotel"))
	})
}

const pageStyle = `body{margin:0;padding:12vh 16px;background:#f6f7f6;color:#17211f;font:16px/1.5 system-ui,sans-serif}` +
	`main{max-width:26rem;margin:auto;padding:28px;background:#fff;border:1px solid #e2e6e4;border-radius:10px;overflow-wrap:anywhere}` +
	`b{color:#0f6b64}h1{margin:12px 0 8px;font-size:22px}p{margin:0}` +
	`button{margin-top:20px;padding:11px 20px;border:0;border-radius:6px;background:#0f6b64;color:#fff;font:inherit;font-weight:600;cursor:pointer}`

var (
	pageStyleHash = sha256.Sum256([]byte(pageStyle))
	pagePolicy    = "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-" +
		base64.StdEncoding.EncodeToString(pageStyleHash[:]) + "'"
	pageTemplate = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>{{.Title}} · StayParity</title><style>` + pageStyle + `</style>
<main><b>StayParity</b><h1>{{.Title}}</h1><p>{{.Text}}</p>
{{if .Asks}}<form method="post"><button name="List-Unsubscribe" value="One-Click">Unsubscribe</button></form>{{end}}</main></html>`))
)

type page struct {
	Title, Text string
	Asks        bool
}

// ServeUnsubscribe takes the one-click POST of RFC 8058, whose only credential is the token. A GET only
// asks, since mail scanners follow links.
func (s *Service) ServeUnsubscribe(w http.ResponseWriter, r *http.Request) {
	status, shown := s.answer(r)
	for name, value := range map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": pagePolicy, "Cache-Control": "no-store",
		"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex",
	} {
		w.Header().Set(name, value)
	}
	w.WriteHeader(status)
	_ = pageTemplate.Execute(w, shown) // the reader has gone
}

func (s *Service) answer(r *http.Request) (status int, shown page) {
	to, ok := s.readToken(r.PathValue("token"))
	if !ok {
		return http.StatusNotFound, page{Title: "This link does not work", Text: "Part of it may be missing. Use the link at the foot of a digest."}
	}
	if r.Method != http.MethodPost {
		return http.StatusOK, page{"Stop these digests?", to.email + " will get no more digests, for any hotel of this account.", true}
	}
	if err := s.unsubscribe(r.Context(), to); err != nil {
		f := fault.Public(r.Context(), s.Log, err)
		return int(f.Kind), page{"You are still subscribed", "Please try again: " + f.Message + ".", true}
	}
	return http.StatusOK, page{Title: "You are unsubscribed", Text: to.email + " will get no more digests. To get them again, ask the hotel to add the address anew."}
}
