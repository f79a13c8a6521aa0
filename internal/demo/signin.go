package demo

import (
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/portal"
)

// signInProxy stands before the server and signs in whoever opens the home page, which the server itself never does.
func (g *group) signInProxy(server net.Addr) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.String()})
	proxy.Transport = &http.Transport{DisableKeepAlives: true} // a spare connection would hold up the shutdown
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, err error) {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLoopback(r.Host) {
			http.Error(w, "The demo answers only at "+g.PublicURL, http.StatusMisdirectedRequest)
			return
		}

		if r.URL.Path == "/" && !g.isSignedIn(r) {
			if err := g.signIn(w, r); err != nil {
				g.Log.Error("a visitor was not signed in", "error", err)
			}
		}
		proxy.ServeHTTP(w, r)
	})
}

func (g *group) isSignedIn(r *http.Request) bool {
	cookie, err := r.Cookie(portal.SessionCookie)
	if err != nil {
		return false
	}

	_, err = g.Accounts.Session(r.Context(), cookie.Value)
	return err == nil
}

// signIn gives the session to the browser, and to the request that is on its way to the server.
func (g *group) signIn(w http.ResponseWriter, r *http.Request) error {
	session, err := g.Accounts.StartSession(r.Context(), g.manager.User)
	if err != nil {
		return err
	}

	http.SetCookie(w, &http.Cookie{
		Name:     portal.SessionCookie,
		Value:    session,
		Path:     "/",
		MaxAge:   int(account.SessionLife.Seconds()),
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
	})
	r.Header.Set("Cookie", portal.SessionCookie+"="+session)
	return nil
}
