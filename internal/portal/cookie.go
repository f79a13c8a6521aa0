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

func (p *Portal) servesHTTPS() bool {
	return strings.HasPrefix(strings.ToLower(p.Accounts.PublicURL), "https:")
}

// cookieName keeps a neighbouring host from setting our cookies, where the browser can.
func (p *Portal) cookieName(name string) string {
	if p.servesHTTPS() {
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
		Name:     req.portal.cookieName(name),
		Value:    value,
		Path:     "/",
		MaxAge:   int(life.Seconds()),
		HttpOnly: true,
		Secure:   req.portal.servesHTTPS(),
		SameSite: http.SameSiteLaxMode,
	})
}

// flash is what the next page says, once.
type flash struct {
	Notice string
	Secret string // to copy now
}

// flashMark keeps the portal from showing any other sealed text that is sent to it as a cookie.
const flashMark = "\x00flash\x00"

func (req *request) setFlash(message flash) {
	sealed := req.portal.Box.Seal(flashMark + message.Secret + "\x00" + message.Notice)
	req.setCookie(flashCookie, base64.RawURLEncoding.EncodeToString(sealed), time.Minute)
}

// takeFlash reads the flash and deletes it. A damaged cookie says nothing.
func (req *request) takeFlash() flash {
	sealed, _ := base64.RawURLEncoding.DecodeString(req.cookie(flashCookie))
	if len(sealed) == 0 {
		return flash{}
	}
	req.setCookie(flashCookie, "", 0)

	text, _ := req.portal.Box.Open(sealed)
	text, isFlash := strings.CutPrefix(text, flashMark)
	if !isFlash {
		return flash{}
	}

	secret, notice, _ := strings.Cut(text, "\x00")
	return flash{Notice: notice, Secret: secret}
}
