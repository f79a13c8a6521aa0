// Package portal is the HTML face of the operations. Like the API, it holds no rule of its own.
//
// A feature is a Go file, its templates, and its styles in assets/pages. The file has a method on Portal that
// takes the feature's services, adds routes with page and form, and adds its links with addMenuLink;
// server/pages.go calls that method. The templates use the components in templates/shared.
package portal

import (
	"log/slog"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/checklist"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Config is what every page needs.
type Config struct {
	Accounts *account.Service
	Hotels   *hotel.Service
	Box      *secret.Box
	Memory   *admission.Memory
	Now      chrono.Clock
	Log      *slog.Logger
}

// Portal is a set of pages.
type Portal struct {
	Config
	mux     *http.ServeMux
	origins *http.CrossOriginProtection
	share   admission.Share
	routes  []Route
	access  map[string]Access // by a route's pattern
	menus   map[menu][]menuLink

	checklists *checklist.Service // for the pages that show one beside their own content
}

// Route is a pattern of http.ServeMux, and who may use it. {hotel} in its path is looked up before the handler runs.
type Route struct {
	Pattern string
	Access
}

// handler answers a request. An error becomes a page that names its cause.
type handler func(*request) error

// New mounts a portal with its assets and the pages for signing in, and no other page yet.
func New(mux *http.ServeMux, config Config) *Portal {
	p := &Portal{
		Config:  config,
		mux:     http.NewServeMux(),
		origins: http.NewCrossOriginProtection(),
		access:  map[string]Access{},
		menus:   map[menu][]menuLink{},
	}
	mux.Handle("/", p)

	p.mux.HandleFunc("GET /assets/{name}", serveAsset)
	p.mux.Handle("/", p.guard(anyone, func(*request) error { return fault.Missing("page") }))
	p.signIn()
	return p
}

// Routes lists every page and form, so that a test can walk them all.
func (p *Portal) Routes() []Route { return p.routes }

const contentSecurityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (p *Portal) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")

	p.mux.ServeHTTP(w, r)
}

// page adds a route. Every route comes through here, and so through guard.
func (p *Portal) page(pattern string, who Access, handle handler) {
	p.routes = append(p.routes, Route{Pattern: pattern, Access: who})
	p.access[pattern] = who
	p.mux.Handle(pattern, p.guard(who, handle))
}

// guard lets a handler run only for those who may use it, and only within their account's share of the server.
func (p *Portal) guard(who Access, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req := &request{portal: p, w: w, r: r, ctx: r.Context()}
		if err := req.authorize(who); err != nil {
			req.showError(err)
			return
		}

		if who != anyone {
			leave, err := p.share.Enter(req.ctx, req.Actor.Account)
			if err != nil {
				req.showError(err)
				return
			}
			defer leave()
		}

		if err := handle(req); err != nil {
			req.showError(err)
		}
	}
}
