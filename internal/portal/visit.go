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

// visit is one request.
type visit struct {
	portal *Portal
	w      http.ResponseWriter
	r      *http.Request
	ctx    context.Context

	Actor account.Actor // zero where no sign-in is needed
	Hotel *hotel.Hotel  // that the page is about, if any

	mistake error        // the first field that could not be read
	refusal *fault.Error // why the form is shown again
}

// admit refuses a request from another site, a stranger, another account and a lesser role, in that order.
func (v *visit) admit(role account.Role) (err error) {
	if v.portal.origins.Check(v.r) != nil {
		return fault.New(fault.Forbidden, "this request came from another site")
	}
	if role == anyone {
		return nil
	}
	if v.Actor, err = v.portal.Accounts.Session(v.ctx, v.cookie(SessionCookie)); err != nil {
		return err
	}
	if v.r.PathValue("hotel") != "" {
		if err := v.about(v.id("hotel")); err != nil {
			return err
		}
	}
	return v.Actor.Require(role)
}

// about says which hotel the page is about.
func (v *visit) about(id ident.ID) error {
	h, err := v.portal.Hotels.Get(v.ctx, v.Actor, id)
	if err == nil {
		v.Hotel = &h
	}
	return err
}

// id reads a wildcard of the path.
func (v *visit) id(name string) ident.ID { return ident.Parse(v.r.PathValue(name)) }

// Query reads a parameter of the URL.
func (v *visit) Query(name string) string { return v.r.URL.Query().Get(name) }

// pageOf is the part of a list that the URL asks for.
func (v *visit) pageOf(size int) store.Page {
	return store.Page{Limit: size, Cursor: v.Query("cursor")}
}

// At is the path of one of the hotel's pages.
func (v *visit) At(page string) string { return "/hotels/" + v.Hotel.ID.String() + page }

func (v *visit) client() netip.Addr {
	host, _, err := net.SplitHostPort(v.r.RemoteAddr)
	if err != nil {
		host = v.r.RemoteAddr
	}
	client, _ := netip.ParseAddr(host) // those that have none share one limit
	return client
}

// done ends a form: the browser goes to a page, which says what happened.
func (v *visit) done(path, notice string, args ...any) error {
	return v.reveal(path, flash{Notice: fmt.Sprintf(notice, args...)})
}

// reveal is done for a form that made a secret. Reloading the page neither shows it nor makes another.
func (v *visit) reveal(path string, message flash) error {
	v.setFlash(message)
	return v.redirect(path)
}

func (v *visit) redirect(path string) error {
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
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

func (v *visit) fail(err error) {
	f := fault.Public(v.ctx, v.portal.Log, err)
	if f.Kind == fault.Unauthorized {
		path := "/sign-in"
		if v.r.Method == http.MethodGet && v.r.URL.Path != "/" {
			path += "?next=" + url.QueryEscape(v.r.URL.RequestURI())
		}
		_ = v.redirect(path) // it cannot fail
		return
	}
	v.refusal = nil
	if err := v.renderAs(int(f.Kind), "error", f); err != nil {
		http.Error(v.w, fault.Public(v.ctx, v.portal.Log, err).Message, http.StatusInternalServerError)
	}
}
