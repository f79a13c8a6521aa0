package demo

import (
	"context"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

// group is the invented hotel group. Its people use the operations that the portal and the API do.
type group struct {
	*server.Server
	clock       *clock
	market      market
	receiverURL string

	manager account.Actor
	token   string
	ids     map[*property]ident.ID
}

const (
	managerEmail = "revenue@quillwort.example"
	deskEmail    = "reservations@quillwort.example"

	googleProvider, engineProvider, pageProvider = "serpapi", "apaleo", "apify"

	monthlyReads = 15_000
)

// found creates the account and its hotels.
func (g *group) found(ctx context.Context) error {
	created, err := g.Accounts.Create(ctx, "Quillwort Hotels", managerEmail)
	if err != nil {
		return err
	}
	g.token, g.ids = created.APIToken, map[*property]ident.ID{}
	if g.manager, err = g.Accounts.Authenticate(ctx, g.token); err != nil {
		return err
	}
	for _, p := range properties {
		h, err := g.Hotels.Create(ctx, g.manager, p.Details)
		if err == nil && p.route != bySheet {
			_, err = g.Monitor.Configure(ctx, g.manager, h.ID, mapCatalogue)
		}
		if err != nil {
			return err
		}
		g.ids[p] = h.ID
	}
	return nil
}

func (g *group) link(p *property, names ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		err := g.Connections.SetPlan(ctx, g.manager, g.ids[p], connect.CheckPlan{NightsAhead: nightsAhead, PartySizes: []int{2}})
		for _, name := range names {
			key := connect.KeyChange{Credentials: sandbox.Credentials(providers.Named(name)), Budget: new(monthlyReads)}
			keyErr := g.Connections.SaveKey(ctx, g.manager, name, key)
			link := connect.LinkChange{Reference: p.listing().Reference(name), Name: p.Name}
			_, linkErr := g.Connections.Link(ctx, g.manager, g.ids[p], name, link)
			err = errors.Join(err, keyErr, linkErr)
		}
		return err
	}
}

func (g *group) turnAlertsOn(ctx context.Context) error {
	rule := hotel.AlertRule{Rule: hotel.Rule{Enabled: true, SendClosed: true}}
	rule.Thresholds = parity.Thresholds{MinDelta: 3_00, MinDeltaPct: 2 * money.Point}
	for p, path := range map[*property]string{almorenga: flakyPath, vrbolin: eventsPath + "vrbolin", marrowgate: eventsPath + "marrowgate"} {
		rule.WebhookURL = g.receiverURL + path
		if _, err := g.Hotels.SetAlertRule(ctx, g.manager, g.ids[p], rule); err != nil {
			return err
		}
	}
	_, err := g.Digests.Add(ctx, g.manager, g.ids[almorenga], digest.Subscription{Email: managerEmail, Schedule: digest.Schedule{Frequency: digest.Daily, Hour: 8}})
	return err
}

func (g *group) dismissAgreedRate(ctx context.Context) error {
	id, err := g.openCase(ctx, "hrs")
	if err == nil {
		_, err = g.Monitor.DismissCase(ctx, g.manager, id, almorenga.Today(g.market.start)+nightsAhead, "The conference rate that we agreed with HRS.")
	}
	return err
}

func (g *group) takeUpPromotion(ctx context.Context) error {
	return g.workOnCase(ctx, booking, cases.CaseChange{Owner: new(managerEmail)},
		"The extranet shows an early-booker deal that none of us turned on. Sent the complaint to our account manager.")
}

func (g *group) chasePromotion(ctx context.Context) error {
	return g.workOnCase(ctx, booking, cases.CaseChange{FollowUp: new(almorenga.Today(g.market.start).String())},
		"They say that it renewed itself from last year, and will end it within two days.")
}

func (g *group) bookTestStay(ctx context.Context) error {
	if _, err := g.Accounts.Invite(ctx, g.manager, account.Invitee{Email: deskEmail, Role: account.Member}); err != nil {
		return err
	}
	change := cases.CaseChange{Owner: new(deskEmail), TestBooking: new("TB-48213"), FollowUp: new((almorenga.Today(g.market.start) + 3).String())}
	return g.workOnCase(ctx, "vio", change, "Made a test booking. The reservation should name the wholesaler when it reaches us.")
}

func (g *group) workOnCase(ctx context.Context, seller parity.Channel, change cases.CaseChange, note string) error {
	id, err := g.openCase(ctx, seller)
	if err != nil {
		return err
	}
	if _, err := g.Cases.Change(ctx, g.manager, id, change); err != nil {
		return err
	}
	_, err = g.Cases.AddNote(ctx, g.manager, id, note)
	return err
}

// openCase is a seller's largest at Casa Almorenga.
func (g *group) openCase(ctx context.Context, seller parity.Channel) (ident.ID, error) {
	open, err := g.Cases.List(ctx, g.manager, g.ids[almorenga], cases.Query{Seller: string(seller), Sort: "size"}, store.Page{})
	if err != nil || len(open.Items) == 0 {
		return 0, errors.Join(fmt.Errorf("finding the open case of %s", seller), err)
	}
	return open.Items[0].ID, nil
}
