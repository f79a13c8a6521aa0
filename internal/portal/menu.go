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
	workMenu        menu = iota // a hotel's daily pages
	hotelSettings               // a hotel's settings
	accountSettings             // the account's
)

// menuLink leads to a page. In a hotel's menus, its path is below the hotel's.
type menuLink struct {
	Label, Icon, Path string
	Role              account.Role // that sees it; members unless given
	Also              []string     // the starts of other paths that belong to it
	Current           bool
}

// link adds to a menu, below the links that are there.
func (p *Portal) link(to menu, link menuLink) { p.menus[to] = append(p.menus[to], link) }

// menus is the frame's navigation for one visit.
type menus struct {
	Hotel                                *hotel.Hotel // the page's, or else the last one looked at
	Others                               []hotel.Hotel
	Work, HotelSettings, AccountSettings []menuLink
	InSettings, InOverview               bool
	MoreHotels                           bool // than Others
}

const hotelsInSwitcher = 12

func (v *visit) menus() (m menus, err error) {
	if v.Actor.Role == anyone {
		return m, nil
	}
	hotels, err := v.portal.Hotels.List(v.ctx, v.Actor, store.Page{Limit: hotelsInSwitcher})
	if err != nil {
		return m, err
	}
	m = menus{Hotel: v.menuHotel(hotels.Items), Others: hotels.Items, InOverview: v.r.URL.Path == "/", InSettings: strings.Contains(v.r.URL.Path, "/settings/")}
	m.MoreHotels = hotels.Next != nil
	slices.SortFunc(m.Others, byName)
	m.AccountSettings = v.links(accountSettings, "")
	if m.Hotel != nil {
		base := "/hotels/" + m.Hotel.ID.String()
		m.Work, m.HotelSettings = v.links(workMenu, base), v.links(hotelSettings, base)
	}
	return m, nil
}

func byName(a, b hotel.Hotel) int { return strings.Compare(parity.Fold(a.Name), parity.Fold(b.Name)) }

func (v *visit) menuHotel(some []hotel.Hotel) *hotel.Hotel {
	last := ident.Parse(v.cookie(hotelCookie))
	if v.Hotel != nil {
		if v.Hotel.ID != last {
			v.setCookie(hotelCookie, v.Hotel.ID.String(), account.SessionLife)
		}
		return v.Hotel
	}
	if h, err := v.portal.Hotels.Get(v.ctx, v.Actor, last); err == nil {
		return &h
	}
	if len(some) == 0 {
		return nil
	}
	return new(some[len(some)-1])
}

func (v *visit) links(of menu, base string) (links []menuLink) {
	here, below := strings.CutPrefix(v.r.URL.Path, base)
	if !below && of == hotelSettings {
		here = "" // the account has settings at the same paths
	}
	for _, link := range v.portal.menus[of] {
		if v.Actor.Require(cmp.Or(link.Role, members)) != nil {
			continue
		}
		link.Current = here == link.Path || link.Path != "" && strings.HasPrefix(here, link.Path+"/") ||
			slices.ContainsFunc(link.Also, func(start string) bool { return strings.HasPrefix(here, start) })
		link.Path = base + link.Path
		links = append(links, link)
	}
	return links
}
