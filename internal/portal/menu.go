package portal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// menu is a place for links.
type menu int

const (
	dailyMenu           menu = iota // a hotel's daily pages
	hotelSettingsMenu               // a hotel's settings
	accountSettingsMenu             // the account's
)

// menuLink leads to a page. In a hotel's menus, its path is below the hotel's.
type menuLink struct {
	Label, Icon, Path string
	Role              account.Role // that sees it; members unless given
	Also              []string     // the starts of other paths that belong to it
	Current           bool
}

// addMenuLink adds to a menu, below the links that are there.
func (p *Portal) addMenuLink(to menu, link menuLink) { p.menus[to] = append(p.menus[to], link) }

// menus is the frame's navigation for one visit.
type menus struct {
	Hotel                                *hotel.Hotel // the page's, or else the last one looked at
	Others                               []hotel.Hotel
	Work, HotelSettings, AccountSettings []menuLink
	InSettings, InOverview               bool
	MoreHotels                           bool // than Others
}

const hotelsInSwitcher = 12

func (req *request) menus() (m menus, err error) {
	if req.Actor.Role == anyone {
		return m, nil
	}
	hotels, err := req.portal.Hotels.List(req.ctx, req.Actor, store.Page{Limit: hotelsInSwitcher})
	if err != nil {
		return m, err
	}
	m = menus{Hotel: req.menuHotel(hotels.Items), Others: hotels.Items, InOverview: req.r.URL.Path == "/", InSettings: strings.Contains(req.r.URL.Path, "/settings/")}
	m.MoreHotels = hotels.Next != nil
	slices.SortFunc(m.Others, byName)
	m.AccountSettings = req.links(accountSettingsMenu, "")
	if m.Hotel != nil {
		base := "/hotels/" + m.Hotel.ID.String()
		m.Work, m.HotelSettings = req.links(dailyMenu, base), req.links(hotelSettingsMenu, base)
	}
	return m, nil
}

func byName(a, b hotel.Hotel) int { return strings.Compare(parity.Fold(a.Name), parity.Fold(b.Name)) }

func (req *request) menuHotel(some []hotel.Hotel) *hotel.Hotel {
	last := ident.Parse(req.cookie(hotelCookie))
	if req.Hotel != nil {
		if req.Hotel.ID != last {
			req.setCookie(hotelCookie, req.Hotel.ID.String(), account.SessionLife)
		}
		return req.Hotel
	}
	if h, err := req.portal.Hotels.Get(req.ctx, req.Actor, last); err == nil {
		return &h
	}
	if len(some) == 0 {
		return nil
	}
	return new(some[len(some)-1])
}

func (req *request) links(of menu, base string) (links []menuLink) {
	here, below := strings.CutPrefix(req.r.URL.Path, base)
	if !below && of == hotelSettingsMenu {
		here = "" // the account has settings at the same paths
	}
	for _, link := range req.portal.menus[of] {
		if req.Actor.Require(cmp.Or(link.Role, members)) != nil {
			continue
		}
		link.Current = here == link.Path || link.Path != "" && strings.HasPrefix(here, link.Path+"/") ||
			slices.ContainsFunc(link.Also, func(start string) bool { return strings.HasPrefix(here, start) })
		link.Path = base + link.Path
		links = append(links, link)
	}
	return links
}
