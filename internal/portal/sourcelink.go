package portal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
)

// connectPage asks for whichever comes next: a key, a search, or the pick among its matches.
type connectPage struct {
	connect.ProviderStatus
	Alike    []connect.ProviderStatus // that read the same source
	Search   string
	Searched bool
	Matches  []source.Listing
}

// NeedsKey reports that the account has no key that the provider takes.
func (p connectPage) NeedsKey() bool {
	return p.KeySavedAt == 0 || p.Pause != nil && p.Pause.Cause == source.BadKey
}

func (s sourcePages) showConnect(req *request) error { return s.renderConnect(req, connectPage{}) }

func (s sourcePages) renderConnect(req *request, page connectPage) error {
	all, err := s.connections.Providers(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(p connect.ProviderStatus) bool { return p.Name == req.providerName() })
	if i < 0 {
		return fault.Missing("provider")
	}

	page.ProviderStatus = all[i]
	page.Alike = providersOf(page.Reads, all)
	page.Search = cmp.Or(req.text("name"), req.Hotel.Name)
	return req.render("connect", page)
}

func (s sourcePages) saveKeyAndSearch(req *request) error {
	provider, notice, err := req.saveSourceKey(s.connections)
	if err != nil {
		return err
	}
	if provider.Lookup == source.Typed {
		return req.redirectWithNotice(req.At(sourcesPath+"/"+provider.Name), "%s", notice)
	}
	return s.search(req)
}

// search can cost a read, so its matches answer the form itself, which no browser repeats unasked.
func (s sourcePages) search(req *request) error {
	matches, err := s.connections.Search(req.ctx, req.Actor, req.Hotel.ID, req.providerName(), req.text("name"))
	cause := source.CauseOf(err)
	if err != nil && cause != source.HotelNotFound && cause != source.NoPrices {
		return err
	}
	return s.renderConnect(req, connectPage{Searched: true, Matches: matches})
}

func (s sourcePages) link(req *request) error {
	provider, err := s.connections.Provider(req.ctx, req.Actor, req.providerName())
	if err != nil {
		return err
	}

	change := connect.LinkChange{Reference: req.providerValues(provider.Hotel), Name: req.text("name")}
	tookBack, err := s.connections.Link(req.ctx, req.Actor, req.Hotel.ID, provider.Name, change)
	if err != nil {
		return err
	}

	notice := fmt.Sprintf("%s is linked through %s.", req.Hotel.Name, provider.Title)
	if tookBack {
		notice += " The prices of the hotel that was linked before are removed, and their findings withdrawn."
	}
	next := sourcesPath
	if provider.Reads == parity.BookingEngine {
		next = engineSamplePath
	}
	return req.redirectWithNotice(req.At(next), "%s", notice)
}

func (s sourcePages) unlink(req *request) error {
	if err := s.connections.Unlink(req.ctx, req.Actor, req.Hotel.ID, req.providerName()); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(sourcesPath), "The source is unlinked. Its findings stay.")
}
