package portal

import (
	"encoding/base64"
	"net/http"
	"strings"
	"time"
)

// SessionCookie holds a session from account.Service.
const SessionCookie = "stayparity_session"

const (
	hotelCookie = "stayparity_hotel" // the last hotel looked at, whose links stay in the menu
	flashCookie = "stayparity_flash"
)

func (p *Portal) secure() bool {
	return strings.HasPrefix(strings.ToLower(p.Accounts.PublicURL), "https:")
}

// cookieName keeps a neighbouring host from setting our cookies, where the browser can.
func (p *Portal) cookieName(name string) string {
	if p.secure() {
		return "__Host-" + name
	}
	return name
}

func (req *request) cookie(name string) string {
	cookie, err := req.r.Cookie(req.portal.cookieName(name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie deletes the cookie if the value is empty.
func (req *request) setCookie(name, value string, life time.Duration) {
	if value == "" {
		life = -time.Second
	}
	http.SetCookie(req.w, &http.Cookie{
		Name: req.portal.cookieName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: req.portal.secure(), SameSite: http.SameSiteLaxMode,
	})
}

// flash is what the next page says, once.
type flash struct {
	Notice string
	Secret string // to copy now
}

// flashMark keeps the portal from showing any other sealed text that is sent to it as a cookie.
const flashMark = "\x00flash\x00"

func (req *request) setFlash(f flash) {
	sealed := req.portal.Box.Seal(flashMark + f.Secret + "\x00" + f.Notice)
	req.setCookie(flashCookie, base64.RawURLEncoding.EncodeToString(sealed), time.Minute)
}

func (req *request) takeFlash() (f flash) {
	sealed, _ := base64.RawURLEncoding.DecodeString(req.cookie(flashCookie))
	if len(sealed) == 0 {
		return f
	}
	req.setCookie(flashCookie, "", 0)
	text, _ := req.portal.Box.Open(sealed) // a damaged cookie says nothing
	if text, ok := strings.CutPrefix(text, flashMark); ok {
		f.Secret, f.Notice, _ = strings.Cut(text, "\x00")
	}
	return f
}
