package portal

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

type sourcesPage struct {
	connect.HotelSources
	Slots  []sourceSlot
	Latest []schedule.CheckRun
	Busy   bool // checks are under way, or about to be
}

// sourceSlot is one of the three things that a hotel can have read.
type sourceSlot struct {
	Reads    parity.Source
	Link     *connect.SourceLink
	Provider connect.ProviderStatus // the link's, or else the one to offer
}

type partySize struct {
	Guests  string
	Watched bool
}

// PartySizes is every number of guests that a plan can have.
func (p sourcesPage) PartySizes() (all []partySize) {
	for guests := 1; guests <= parity.MaxGuests; guests++ {
		all = append(all, partySize{strconv.Itoa(guests), slices.Contains(p.Plan.PartySizes, guests)})
	}
	return all
}

// Sources adds the pages that link a hotel to providers and say what is read of it.
func (p *Portal) Sources(feeds *connect.Service, schedules *schedule.Service) {
	const path = "/hotels/{hotel}" + sourcesPath
	show := func(name string) handler {
		return func(req *request) error {
			page, err := p.sourcesPage(req, feeds, schedules)
			if err != nil {
				return err
			}
			return req.render(name, page)
		}
	}
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Sources", Path: sourcesPath})
	p.page("GET /hotels/{hotel}/prices", members, show("prices"))
	p.page("GET "+path, members, show("sources"))
	p.form(path, members, func(req *request) error {
		plan := connect.CheckPlan{Nights: req.number("nightsAhead"), Country: req.text("country")}
		for _, text := range req.r.PostForm["partySizes"] {
			guests, _ := strconv.Atoi(text) // the plan refuses zero
			plan.PartySizes = append(plan.PartySizes, guests)
		}
		if req.fieldError != nil {
			return req.fieldError
		}
		if len(plan.PartySizes) == 0 {
			return fault.New(fault.Invalid, "tick at least one party size")
		}
		if err := feeds.SetPlan(req.ctx, req.Actor, req.Hotel.ID, plan); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(sourcesPath), "The plan is saved.")
	}, show("sources"))
	p.form(path+"/{provider}/unlink", members, func(req *request) error {
		if err := feeds.Unlink(req.ctx, req.Actor, req.Hotel.ID, req.provider()); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(sourcesPath), "The source is unlinked. Its findings stay.")
	}, show("sources"))
	p.connectSource(feeds)
}

// PublicURL is where users reach the server.
func (v *view) PublicURL() string { return v.portal.Accounts.PublicURL }

func (p *Portal) sourcesPage(req *request, feeds *connect.Service, schedules *schedule.Service) (sourcesPage, error) {
	status, statusErr := feeds.Status(req.ctx, req.Actor, req.Hotel.ID)
	providers, providersErr := feeds.Providers(req.ctx, req.Actor)
	latest, logErr := schedules.Log(req.ctx, req.Actor, schedule.LogFilter{Hotel: req.Hotel.ID}, store.Page{Limit: 3})
	if err := cmp.Or(statusErr, providersErr, logErr); err != nil {
		return sourcesPage{}, err
	}
	page, lately := sourcesPage{HotelSources: status, Latest: latest.Items}, p.Now().Add(-15*time.Second)
	page.Busy = slices.ContainsFunc(latest.Items, func(r schedule.CheckRun) bool { return r.EndedAt == 0 || r.EndedAt > lately })
	for _, reads := range []parity.Source{parity.Google, parity.BookingEngine, parity.SellerPage} {
		// The provider to offer is the one whose key is newest, or else the first.
		slot := sourceSlot{Reads: reads, Provider: slices.MaxFunc(reading(providers, reads), func(a, b connect.ProviderStatus) int { return cmp.Compare(a.KeySavedAt, b.KeySavedAt) })}
		if i := slices.IndexFunc(status.Links, func(l *connect.SourceLink) bool { return l.Reads == reads }); i >= 0 {
			slot.Link = status.Links[i]
			slot.Provider = providers[slices.IndexFunc(providers, func(p connect.ProviderStatus) bool { return p.Name == slot.Link.Provider })]
			page.Busy = page.Busy || slot.Link.LinkedAt > lately
		}
		page.Slots = append(page.Slots, slot)
	}
	return page, nil
}

func reading(providers []connect.ProviderStatus, reads parity.Source) []connect.ProviderStatus {
	return only(providers, func(p connect.ProviderStatus) bool { return p.Reads == reads })
}

// connectPage asks for whichever comes next: a key, a search, or the pick among its matches.
type connectPage struct {
	connect.ProviderStatus
	Alike    []connect.ProviderStatus // that read the same source
	Search   string
	Searched bool
	Matches  []connect.HotelMatch
}

// NeedsKey reports that the account has no key that the provider takes.
func (p connectPage) NeedsKey() bool {
	return p.KeySavedAt == 0 || p.Pause != nil && p.Pause.Cause == source.BadKey
}

func (p *Portal) connectSource(feeds *connect.Service) {
	const path = "/hotels/{hotel}" + sourcesPath + "/{provider}"
	draw := func(req *request, page connectPage) error {
		providers, err := feeds.Providers(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(providers, func(p connect.ProviderStatus) bool { return p.Name == req.provider() })
		if i < 0 {
			return fault.Missing("provider")
		}
		page.ProviderStatus, page.Alike, page.Search = providers[i], reading(providers, providers[i].Reads), cmp.Or(req.text("name"), req.Hotel.Name)
		return req.render("connect", page)
	}
	show := func(req *request) error { return draw(req, connectPage{}) }
	// A search can cost a read, so its matches answer the form itself, which no browser repeats unasked.
	search := func(req *request) error {
		matches, err := feeds.Search(req.ctx, req.Actor, req.Hotel.ID, req.provider(), req.text("name"))
		if err != nil && source.CauseOf(err) != source.HotelNotFound && source.CauseOf(err) != source.NoPrices {
			return err
		}
		return draw(req, connectPage{Searched: true, Matches: matches})
	}
	p.page("GET "+path, members, show)
	p.form(path+"/key", admins, func(req *request) error {
		provider, notice, err := req.saveKey(feeds)
		if err != nil {
			return err
		}
		if provider.Lookup == source.Typed {
			return req.redirectWithNotice(req.At(sourcesPath+"/"+provider.Name), "%s", notice)
		}
		return search(req)
	}, show)
	p.form(path+"/search", members, search, show)
	p.form(path, members, func(req *request) error {
		provider, err := feeds.Provider(req.ctx, req.Actor, req.provider())
		if err != nil {
			return err
		}
		if err := feeds.Link(req.ctx, req.Actor, req.Hotel.ID, provider.Name, connect.LinkChange{Reference: req.values(provider.HotelFields), Name: req.text("name")}); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(sourcesPath), "%s is linked through %s.", req.Hotel.Name, provider.Title)
	}, show)
}
