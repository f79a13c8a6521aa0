package portal

import (
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/leak"
	"github.com/stayparity/stayparity/internal/store"
)

const leaksOfEachKind = 4 // on the page of all kinds

type leaksPage struct {
	Found []leakSection
	Clear []string // the kinds of which none was seen
}

type leakSection struct {
	leak.LeakCount
	store.List[leak.Leak]
}

// Leaks adds the page of what costs bookings without being an undercut.
func (p *Portal) Leaks(leaks *leak.Service) {
	p.addMenuLink(dailyMenu, menuLink{Label: "Other leaks", Icon: "leak", Path: "/leaks"})
	p.page("GET /hotels/{hotel}/leaks", members, func(req *request) error {
		asked, part := parity.LeakKind(req.Query("kind")), store.Page{Limit: leaksOfEachKind}
		if asked != "" {
			part = req.listPage(rowsInQueue)
		}
		all, err := leaks.List(req.ctx, req.Actor, req.Hotel.ID, leak.Query{Kind: asked}, part)
		if err != nil {
			return err
		}
		var page leaksPage
		for _, kind := range all.Kinds {
			switch {
			case asked != "" && asked != kind.Kind:
			case kind.Stays == 0:
				page.Clear = append(page.Clear, kind.Label)
			case asked != "":
				page.Found = append(page.Found, leakSection{kind, all.List})
			default:
				nearest, err := leaks.List(req.ctx, req.Actor, req.Hotel.ID, leak.Query{Kind: kind.Kind}, part)
				if err != nil {
					return err
				}
				page.Found = append(page.Found, leakSection{kind, nearest.List})
			}
		}
		return req.render("leaks", page)
	})
}
