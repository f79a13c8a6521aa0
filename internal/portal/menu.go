package portal

import (
	"net/http"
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
	dailyMenu menu = iota // a hotel's daily pages
	hotelSettingsMenu
	accountSettingsMenu
)

// menuLink leads to a page. In a hotel's menus, its path is below the hotel's.
type menuLink struct {
	Label   string
	Icon    string
	Path    string
	Also    []string // the starts of other paths that belong to it
	Current bool
}

// covers reports that a path is the link's own page, or one that belongs to it.
func (link menuLink) covers(path string) bool {
	if path == link.Path {
		return true
	}
	if link.Path != "" && strings.HasPrefix(path, link.Path+"/") {
		return true
	}
	return link.alsoCovers(path)
}

func (link menuLink) alsoCovers(path string) bool {
	return slices.ContainsFunc(link.Also, func(start string) bool { return strings.HasPrefix(path, start) })
}

// addMenuLink adds to a menu, below the links that are there.
func (p *Portal) addMenuLink(to menu, link menuLink) { p.menus[to] = append(p.menus[to], link) }

// menus is the frame's navigation for one request.
type menus struct {
	Hotel      *hotel.Hotel  // the page's, or else the last one looked at
	Others     []hotel.Hotel // to switch to
	MoreHotels bool          // than Others

	Work            []menuLink
	HotelSettings   []menuLink
	AccountSettings []menuLink

	InSettings bool
	InOverview bool
}

const hotelsInSwitcher = 12

func (req *request) menus() (menus, error) {
	if req.Actor.Role == "" {
		return menus{}, nil
	}

	newest, err := req.portal.Hotels.List(req.ctx, req.Actor, store.Page{Limit: hotelsInSwitcher})
	if err != nil {
		return menus{}, err
	}

	m := menus{
		Hotel:           req.menuHotel(newest.Items),
		Others:          slices.SortedFunc(slices.Values(newest.Items), byName),
		MoreHotels:      newest.Next != nil,
		AccountSettings: req.links(accountSettingsMenu, ""),
		InSettings:      strings.Contains(req.r.URL.Path, "/settings/"),
		InOverview:      req.r.URL.Path == "/",
	}
	if m.Hotel != nil {
		hotelPath := "/hotels/" + m.Hotel.ID.String()
		m.Work = req.links(dailyMenu, hotelPath)
		m.HotelSettings = req.links(hotelSettingsMenu, hotelPath)
	}
	return m, nil
}

func byName(a, b hotel.Hotel) int { return strings.Compare(parity.Fold(a.Name), parity.Fold(b.Name)) }

// menuHotel is the page's hotel, or the one last looked at, or the oldest of those listed. It is nil if the
// user has none.
func (req *request) menuHotel(newestFirst []hotel.Hotel) *hotel.Hotel {
	lastSeen := ident.Parse(req.cookie(hotelCookie))
	if req.Hotel != nil {
		if req.Hotel.ID != lastSeen {
			req.setCookie(hotelCookie, req.Hotel.ID.String(), account.SessionLife)
		}
		return req.Hotel
	}

	if h, err := req.portal.Hotels.Get(req.ctx, req.Actor, lastSeen); err == nil {
		return &h
	}
	if len(newestFirst) == 0 {
		return nil
	}
	return &newestFirst[len(newestFirst)-1]
}

// links lists those of a menu that the user may follow. base goes before their paths.
func (req *request) links(of menu, base string) []menuLink {
	here, isBelowBase := strings.CutPrefix(req.r.URL.Path, base)

	var links []menuLink
	for _, link := range req.portal.menus[of] {
		if !req.mayUse(http.MethodGet, base+link.Path) {
			continue
		}

		// The account has a report and settings at the same paths as a hotel's.
		link.Current = link.covers(here) && (isBelowBase || link.alsoCovers(here))
		link.Path = base + link.Path
		links = append(links, link)
	}
	return links
}
