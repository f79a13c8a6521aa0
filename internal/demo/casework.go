package demo

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// This file is what the group's people did about the cases of Casa Almorenga.

func (g *group) dismissAgreedRate(ctx context.Context) error {
	id, err := g.largestOpenCase(ctx, "hrs")
	if err != nil {
		return err
	}

	const reason = "The conference rate that we agreed with HRS."
	_, err = g.Monitor.DismissCase(ctx, g.manager, id, g.firstDay()+nightsAhead, reason)
	return err
}

func (g *group) takeUpPromotion(ctx context.Context) error {
	change := finding.CaseChange{Owner: new(managerEmail)}
	return g.workOnCase(ctx, booking, change,
		"The extranet shows an early-booker deal that none of us turned on. Sent the complaint to our account manager.")
}

func (g *group) chasePromotion(ctx context.Context) error {
	change := finding.CaseChange{FollowUp: new(g.firstDay().String())}
	return g.workOnCase(ctx, booking, change,
		"They say that it renewed itself from last year, and will end it within two days.")
}

func (g *group) bookTestStay(ctx context.Context) error {
	colleague := account.Invitee{Email: deskEmail, Role: account.Member}
	if _, err := g.Accounts.Invite(ctx, g.manager, colleague); err != nil {
		return err
	}

	change := finding.CaseChange{
		Owner:       new(deskEmail),
		TestBooking: new("TB-48213"),
		FollowUp:    new((g.firstDay() + 3).String()),
	}
	return g.workOnCase(ctx, "vio", change,
		"Made a test booking. The reservation should name the wholesaler when it reaches us.")
}

// firstDay is the day at the hotel on which the demo starts.
func (g *group) firstDay() chrono.Date { return almorenga.Today(g.market.start) }

func (g *group) workOnCase(ctx context.Context, seller parity.Channel, change finding.CaseChange, note string) error {
	id, err := g.largestOpenCase(ctx, seller)
	if err != nil {
		return err
	}
	if err := g.Findings.ChangeCases(ctx, g.manager, []ident.ID{id}, change); err != nil {
		return err
	}

	_, err = g.Findings.AddNote(ctx, g.manager, id, note)
	return err
}

func (g *group) largestOpenCase(ctx context.Context, seller parity.Channel) (ident.ID, error) {
	query := finding.CaseQuery{Seller: string(seller), Sort: "size"}
	open, err := g.Reports.HotelCases(ctx, g.manager, g.ids[almorenga], query, store.Page{})
	if err != nil {
		return 0, fmt.Errorf("listing the cases of %s: %w", seller, err)
	}
	if len(open.Items) == 0 {
		return 0, fmt.Errorf("%s has no open case", seller)
	}
	return open.Items[0].ID, nil
}
