package portal

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

// hotelSourcesPattern is the page of a hotel's links and plan.
const hotelSourcesPattern = "/hotels/{hotel}" + sourcesPath

// sourcePages are the pages that link a hotel to providers, and say what is read of it.
type sourcePages struct {
	connections *connect.Service
	schedules   *schedule.Service
}

// Sources adds the pages that link a hotel to providers and say what is read of it.
func (p *Portal) Sources(connections *connect.Service, schedules *schedule.Service) {
	s := sourcePages{connections: connections, schedules: schedules}

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Sources", Path: sourcesPath})
	p.page("GET /hotels/{hotel}/prices", viewers, s.showWaysIn)
	p.page("GET "+hotelSourcesPattern, viewers, s.show)
	p.form(hotelSourcesPattern, members, s.savePlan, s.show)

	p.page("GET /hotels/{hotel}"+engineSamplePath, members, s.showEngineSample)

	const provider = hotelSourcesPattern + "/{provider}"
	p.page("GET "+provider, members, s.showConnect)
	p.form(provider+"/key", admins, s.saveKeyAndSearch, s.showConnect)
	p.form(provider+"/search", members, s.search, s.showConnect)
	p.form(provider, members, s.link, s.showConnect)
	p.form(provider+"/unlink", members, s.unlink, s.show)
}

type sourcesPage struct {
	connect.HotelSources
	Rows   []sourceRow
	Latest []schedule.Run
	Busy   bool // checks are under way, or about to be
}

// sourceRow is one of the three things that a hotel can have read.
type sourceRow struct {
	Reads    parity.Source
	Link     *connect.Link
	Provider connect.ProviderStatus // the link's, or else the one to offer
}

// numberTick is a number that a plan can list.
type numberTick struct {
	Number string
	Ticked bool
}

func numberTicks(offered, ticked []int) []numberTick {
	ticks := make([]numberTick, len(offered))
	for i, number := range offered {
		ticks[i] = numberTick{Number: strconv.Itoa(number), Ticked: slices.Contains(ticked, number)}
	}
	return ticks
}

// PartySizes is every number of guests that a plan can have.
func (p sourcesPage) PartySizes() []numberTick {
	offered := make([]int, parity.MaxGuests)
	for i := range offered {
		offered[i] = i + 1
	}
	return numberTicks(offered, p.Plan.PartySizes)
}

// StayLengths is the usual numbers of nights, and any other that the plan has.
func (p sourcesPage) StayLengths() []numberTick {
	offered := append([]int{1, 2, 3, 4, 5, 7, 14}, p.Plan.StayLengths...)
	slices.Sort(offered)
	return numberTicks(slices.Compact(offered), p.Plan.StayLengths)
}

// PublicURL is where users reach the server.
func (v *view) PublicURL() string { return v.portal.Accounts.PublicURL }

func (s sourcePages) show(req *request) error { return s.render(req, "sources") }

func (s sourcePages) showWaysIn(req *request) error { return s.render(req, "prices") }

func (s sourcePages) render(req *request, template string) error {
	status, err := s.connections.Status(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return err
	}
	all, err := s.connections.Providers(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	latest, err := s.schedules.Log(req.ctx, req.Actor, schedule.LogFilter{Hotel: req.Hotel.ID}, store.Page{Limit: 3})
	if err != nil {
		return err
	}

	page := sourcesPage{HotelSources: status, Latest: latest.Items}
	page.Busy = page.activeSince(req.portal.Now().Add(-15 * time.Second))
	for _, reads := range []parity.Source{parity.Google, parity.BookingEngine, parity.SellerPage} {
		page.Rows = append(page.Rows, newSourceRow(reads, status.Links, all))
	}
	return req.render(template, page)
}

func (p sourcesPage) activeSince(since chrono.Instant) bool {
	checked := slices.ContainsFunc(p.Latest, func(run schedule.Run) bool {
		return run.EndedAt == 0 || run.EndedAt > since
	})
	linked := slices.ContainsFunc(p.Links, func(link *connect.Link) bool { return link.LinkedAt > since })
	return checked || linked
}

func newSourceRow(reads parity.Source, links []*connect.Link, all []connect.ProviderStatus) sourceRow {
	candidates := providersOf(reads, all)
	for _, link := range links {
		for _, provider := range candidates {
			if provider.Name == link.ProviderName {
				return sourceRow{Reads: reads, Link: link, Provider: provider}
			}
		}
	}

	// The provider to offer is the one whose key is newest, or else the first.
	newestKey := slices.MaxFunc(candidates, func(a, b connect.ProviderStatus) int {
		return cmp.Compare(a.KeySavedAt, b.KeySavedAt)
	})
	return sourceRow{Reads: reads, Provider: newestKey}
}

func providersOf(reads parity.Source, all []connect.ProviderStatus) []connect.ProviderStatus {
	return slices.DeleteFunc(slices.Clone(all), func(p connect.ProviderStatus) bool { return p.Reads != reads })
}

func (s sourcePages) savePlan(req *request) error {
	typed := connect.CheckPlan{
		NightsAhead: req.number("nightsAhead"),
		PartySizes:  req.tickedNumbers("partySizes"),
		StayLengths: req.tickedNumbers("stayLengths"),
		Country:     req.text("country"),
	}
	if req.fieldError != nil {
		return req.fieldError
	}
	if len(typed.PartySizes) == 0 {
		return fault.New(fault.Invalid, "tick at least one party size")
	}
	if len(typed.StayLengths) > connect.MaxStayLengths {
		return fault.New(fault.Invalid, "tick at most %d stay lengths", connect.MaxStayLengths)
	}

	if err := s.connections.SetPlan(req.ctx, req.Actor, req.Hotel.ID, typed); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(sourcesPath), "The plan is saved.")
}

// tickedNumbers reads a row of tick boxes. What is no number becomes zero, which a plan refuses.
func (req *request) tickedNumbers(name string) []int {
	var numbers []int
	for _, text := range req.r.PostForm[name] {
		number, _ := strconv.Atoi(text)
		numbers = append(numbers, number)
	}
	return numbers
}
