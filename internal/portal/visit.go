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

// request is one request.
type request struct {
	portal *Portal
	w      http.ResponseWriter
	r      *http.Request
	ctx    context.Context

	Actor account.Actor // zero where no sign-in is needed
	Hotel *hotel.Hotel  // that the page is about, if any

	fieldError error        // the first field that could not be read
	refusal    *fault.Error // why the form is shown again
}

// authorize refuses a request from another site, a stranger, another account and a lesser role, in that order.
func (req *request) authorize(role account.Role) (err error) {
	if req.portal.origins.Check(req.r) != nil {
		return fault.New(fault.Forbidden, "this request came from another site")
	}
	if role == anyone {
		return nil
	}
	if req.Actor, err = req.portal.Accounts.Session(req.ctx, req.cookie(SessionCookie)); err != nil {
		return err
	}
	if req.r.PathValue("hotel") != "" {
		if err := req.loadHotel(req.pathID("hotel")); err != nil {
			return err
		}
	}
	return req.Actor.Require(role)
}

// loadHotel says which hotel the page is about.
func (req *request) loadHotel(id ident.ID) error {
	h, err := req.portal.Hotels.Get(req.ctx, req.Actor, id)
	if err == nil {
		req.Hotel = &h
	}
	return err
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

func (req *request) clientAddress() netip.Addr {
	host, _, err := net.SplitHostPort(req.r.RemoteAddr)
	if err != nil {
		host = req.r.RemoteAddr
	}
	client, _ := netip.ParseAddr(host) // those that have none share one limit
	return client
}

// redirectWithNotice ends a form: the browser goes to a page, which says what happened.
func (req *request) redirectWithNotice(path, notice string, args ...any) error {
	return req.redirectWithFlash(path, flash{Notice: fmt.Sprintf(notice, args...)})
}

// redirectWithFlash is done for a form that made a secret. Reloading the page neither shows it nor makes another.
func (req *request) redirectWithFlash(path string, message flash) error {
	req.setFlash(message)
	return req.redirect(path)
}

func (req *request) redirect(path string) error {
	http.Redirect(req.w, req.r, path, http.StatusSeeOther)
	return nil
}

// localPath is a path that a form or a URL asks to go on to, unless it would lead to another site.
func localPath(path, otherwise string) string {
	u, err := url.Parse(path)
	if err != nil || !strings.HasPrefix(path, "/") || strings.HasPrefix(u.Path, "//") || u.Host != "" || strings.Contains(u.Path, `\`) {
		return otherwise
	}
	return path
}

func (req *request) showError(err error) {
	f := fault.Public(req.ctx, req.portal.Log, err)
	if f.Kind == fault.Unauthorized {
		path := "/sign-in"
		if req.r.Method == http.MethodGet && req.r.URL.Path != "/" {
			path += "?next=" + url.QueryEscape(req.r.URL.RequestURI())
		}
		_ = req.redirect(path) // it cannot fail
		return
	}
	req.refusal = nil
	if err := req.renderAs(int(f.Kind), "error", f); err != nil {
		http.Error(req.w, fault.Public(req.ctx, req.portal.Log, err).Message, http.StatusInternalServerError)
	}
}
