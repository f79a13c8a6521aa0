package demo

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
)

// group is the invented hotel group. Its people use the operations that the portal and the API do.
type group struct {
	*server.Server
	clock       *clock
	market      market
	receiverURL string

	manager   account.Actor
	token     string
	ids       map[*property]ident.ID
	regionIDs map[string]ident.ID
}

const (
	managerEmail = "revenue@quillwort.example"
	regionEmail  = "central-europe@quillwort.example"
	deskEmail    = "reservations@quillwort.example"

	googleProvider = "serpapi"
	engineProvider = "apaleo"
	pageProvider   = "apify"

	monthlyReads = 15_000
)

// newGroup has no server yet, and its clock stands before the first day of its history.
func newGroup(receiverURL string) *group {
	g := &group{
		clock:       &clock{},
		receiverURL: receiverURL,
		ids:         map[*property]ident.ID{},
		regionIDs:   map[string]ident.ID{},
	}
	g.market = market{start: chrono.Now(), now: g.clock.now}
	g.clock.setBack((historyDays + 1) * day)
	return g
}

func (g *group) createAccount(ctx context.Context) error {
	created, err := g.Accounts.Create(ctx, "Quillwort Hotels", managerEmail)
	if err != nil {
		return err
	}
	g.token = created.APIToken

	if g.manager, err = g.Accounts.Authenticate(ctx, g.token); err != nil {
		return err
	}

	for _, p := range properties {
		if err := g.createHotel(ctx, p); err != nil {
			return fmt.Errorf("creating %s: %w", p.Name, err)
		}
	}
	return g.createRegions(ctx)
}

func (g *group) createRegions(ctx context.Context) error {
	for name, hotels := range regions {
		details := account.RegionDetails{Name: name}
		for _, p := range hotels {
			details.Hotels = append(details.Hotels, g.ids[p])
		}

		region, err := g.Accounts.CreateRegion(ctx, g.manager, details)
		if err != nil {
			return fmt.Errorf("creating the region %s: %w", name, err)
		}
		g.regionIDs[name] = region.ID
	}
	return nil
}

func (g *group) createHotel(ctx context.Context, p *property) error {
	created, err := g.Hotels.Create(ctx, g.manager, p.Details)
	if err != nil {
		return err
	}
	g.ids[p] = created.ID

	if p.route == bySheet {
		return nil
	}
	_, err = g.Monitor.Configure(ctx, g.manager, created.ID, p.enterSettings)
	return err
}

// link has the scheduler read a hotel from the named providers.
func (g *group) link(p *property, providerNames ...string) action {
	return func(ctx context.Context) error {
		plan := connect.CheckPlan{NightsAhead: nightsAhead, PartySizes: []int{guests}}
		if err := g.Connections.SetPlan(ctx, g.manager, g.ids[p], plan); err != nil {
			return fmt.Errorf("planning the checks of %s: %w", p.Name, err)
		}

		for _, name := range providerNames {
			key := connect.KeyChange{Credentials: sandbox.Credentials(providers.Named(name)), Budget: new(monthlyReads)}
			if err := g.Connections.SaveKey(ctx, g.manager, name, key); err != nil {
				return fmt.Errorf("saving the key of %s: %w", name, err)
			}

			link := connect.LinkChange{Reference: p.inSandbox().Reference(name), Name: p.Name}
			if _, err := g.Connections.Link(ctx, g.manager, g.ids[p], name, link); err != nil {
				return fmt.Errorf("linking %s to %s: %w", p.Name, name, err)
			}
		}
		return nil
	}
}

func (g *group) turnAlertsOn(ctx context.Context) error {
	rule := hotel.AlertRule{Rule: hotel.Rule{Enabled: true, SendClosed: true}}
	rule.Thresholds = parity.Thresholds{MinDelta: 3_00, MinDeltaPct: 2 * money.Point}

	for _, p := range properties {
		if p.route == bySheet { // it never has a confirmed finding
			continue
		}

		rule.WebhookURL = g.receiverURL + eventsPathOf(p)
		if _, err := g.Hotels.SetAlertRule(ctx, g.manager, g.ids[p], rule); err != nil {
			return fmt.Errorf("turning on the alerts of %s: %w", p.Name, err)
		}
	}
	return nil
}

// addDestination has one region's new cases mailed at once.
func (g *group) addDestination(ctx context.Context) error {
	settings := alert.Settings{
		Name:        "Central Europe's revenue team",
		Selection:   account.Selection{Regions: []ident.ID{g.regionIDs[centralEurope]}},
		MinTrust:    parity.Confirmed,
		MinDeltaPct: 3 * money.Point,
		Email:       regionEmail,
	}
	_, err := g.Alerts.AddDestination(ctx, g.manager, alert.DestinationInput{Kind: alert.Email, Settings: settings})
	return err
}

func (g *group) subscribeToDigest(ctx context.Context) error {
	subscription := digest.Subscription{
		Email:    managerEmail,
		Schedule: digest.Schedule{Frequency: digest.Daily, Hour: 8},
	}
	_, err := g.Digests.Add(ctx, g.manager, g.ids[almorenga], subscription)
	return err
}
