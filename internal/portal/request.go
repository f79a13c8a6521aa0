package portal

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// request is one request to the portal, and who makes it. Templates see its exported fields and methods.
type request struct {
	portal *Portal
	w      http.ResponseWriter
	r      *http.Request
	ctx    context.Context

	Actor account.Actor // zero where no sign-in is needed
	Hotel *hotel.Hotel  // that the page is about, if any

	fieldError error        // of the first field that could not be read
	refusal    *fault.Error // why the form is shown again
	drawInto   *string      // if set, render puts the page's content here and sends nothing
}

// authorize refuses a request from another site, a stranger, another account and a lesser role, in that order.
func (req *request) authorize(who Access) error {
	if req.portal.origins.Check(req.r) != nil {
		return fault.New(fault.Forbidden, "this request came from another site")
	}
	if who == anyone {
		return nil
	}

	actor, err := req.portal.Accounts.Session(req.ctx, req.cookie(SessionCookie))
	if err != nil {
		return err
	}
	req.Actor = actor

	if req.r.PathValue("hotel") != "" {
		if err := req.loadHotel(req.pathID("hotel")); err != nil {
			return err
		}
	}
	return who.check(req.Actor)
}

// loadHotel says which hotel the page is about.
func (req *request) loadHotel(id ident.ID) error {
	h, err := req.portal.Hotels.Get(req.ctx, req.Actor, id)
	if err != nil {
		return err
	}
	req.Hotel = &h
	return nil
}

// pathID reads a wildcard of the path.
func (req *request) pathID(name string) ident.ID { return ident.Parse(req.r.PathValue(name)) }

// Query reads a parameter of the URL.
func (req *request) Query(name string) string { return req.r.URL.Query().Get(name) }

// listPage is the part of a list that the URL asks for.
func (req *request) listPage(size int) store.Page {
	return store.Page{Limit: size, Cursor: req.Query("cursor")}
}

// At is the path of one of the hotel's pages.
func (req *request) At(page string) string { return "/hotels/" + req.Hotel.ID.String() + page }

// clientAddress is zero for a client that has none, so all those share one limit on sign-ins.
func (req *request) clientAddress() netip.Addr {
	host, _, err := net.SplitHostPort(req.r.RemoteAddr)
	if err != nil {
		host = req.r.RemoteAddr
	}

	address, _ := netip.ParseAddr(host)
	return address
}

// redirectWithNotice ends a form: the browser goes to a page, which says what happened.
func (req *request) redirectWithNotice(path, notice string, args ...any) error {
	return req.redirectWithFlash(path, flash{Notice: fmt.Sprintf(notice, args...)})
}

// redirectWithFlash can also show a secret that the form made. Reloading the page neither shows it again nor
// makes another.
func (req *request) redirectWithFlash(path string, message flash) error {
	req.setFlash(message)
	return req.redirect(path)
}

// redirect never fails. It returns an error so that a handler can end with it.
func (req *request) redirect(path string) error {
	http.Redirect(req.w, req.r, path, http.StatusSeeOther)
	return nil
}

// localPath is a path that a form or a URL asks to go on to, unless it would lead to another site.
func localPath(path, otherwise string) string {
	parsed, err := url.Parse(path)
	if err != nil || parsed.Host != "" || !strings.HasPrefix(path, "/") {
		return otherwise
	}

	// Browsers take both //host and /\host for another site.
	if strings.HasPrefix(parsed.Path, "//") || strings.Contains(parsed.Path, `\`) {
		return otherwise
	}
	return path
}

// showError sends a stranger to sign in, and shows anyone else a page with what they may know of the error.
func (req *request) showError(err error) {
	public := fault.Public(req.ctx, req.portal.Log, err)
	if public.Kind == fault.Unauthorized {
		_ = req.redirect(req.signInPath())
		return
	}

	req.refusal = nil
	if err := req.renderAs(int(public.Kind), "error", public); err != nil {
		http.Error(req.w, fault.Public(req.ctx, req.portal.Log, err).Message, http.StatusInternalServerError)
	}
}

// signInPath leads back to the page that was asked for.
func (req *request) signInPath() string {
	if req.r.Method != http.MethodGet || req.r.URL.Path == "/" {
		return "/sign-in"
	}
	return "/sign-in?next=" + url.QueryEscape(req.r.URL.RequestURI())
}
