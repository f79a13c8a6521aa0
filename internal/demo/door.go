package demo

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/portal"
)

const (
	usualAddress = "127.0.0.1:8080"
	anyFreePort  = "127.0.0.1:0"
)

// Listen opens a loopback address. Without one, it takes port 8080 or else any that is free.
func Listen(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", usualAddress); err == nil {
			return listener, nil
		}
		address = anyFreePort
	}
	if !isLoopback(address) {
		return nil, fmt.Errorf("the demo signs every visitor in, so it listens only on a loopback address such as %s, not on %q", usualAddress, address)
	}
	return net.Listen("tcp", address)
}

// isLoopback goes by spelling: a web site can make its own name resolve to this machine.
func isLoopback(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	address, _ := netip.ParseAddr(host)
	return host == "localhost" || address.IsLoopback()
}

// door stands before the server and signs in whoever opens the home page, which the server itself never does.
func (g *group) door(server net.Addr) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.String()})
	proxy.Transport = &http.Transport{DisableKeepAlives: true} // a spare connection would hold up the server's shutdown
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, err error) {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLoopback(r.Host) {
			http.Error(w, "The demo answers only at "+g.PublicURL, http.StatusMisdirectedRequest)
			return
		}
		if r.URL.Path == "/" {
			if err := g.signIn(w, r); err != nil {
				g.Log.Error("a visitor was not signed in", "error", err)
			}
		}
		proxy.ServeHTTP(w, r)
	})
}

func (g *group) signIn(w http.ResponseWriter, r *http.Request) error {
	if held, err := r.Cookie(portal.SessionCookie); !errors.Is(err, http.ErrNoCookie) {
		if _, err := g.Accounts.Session(r.Context(), held.Value); err == nil {
			return nil
		}
	}
	session, err := g.Accounts.StartSession(r.Context(), g.manager.User)
	if err != nil {
		return err
	}
	http.SetCookie(w, &http.Cookie{Name: portal.SessionCookie, Value: session, Path: "/", MaxAge: int(account.SessionLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode})
	r.Header.Set("Cookie", portal.SessionCookie+"="+session)
	return nil
}
