package report

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// CaseView is a case with what a reader needs beside it.
type CaseView struct {
	finding.Case
	HotelName   string
	Today       chrono.Date // at the hotel
	OwnerEmail  string
	Estimate    *Estimate    // nil without the hotel's own figures
	Group       *cause.Group // nil if the case stands alone, and in a list of several hotels
	FollowUpDue bool
}

// Cases pages through the cases of all the actor's hotels.
func (s *Service) Cases(
	ctx context.Context, actor account.Actor, query finding.CaseQuery, page store.Page,
) (store.List[CaseView], error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return store.List[CaseView]{}, err
	}
	return s.listCases(ctx, actor, set, query, page)
}

// GroupQueue is a page of the cases of several hotels, with what stands around it.
type GroupQueue struct {
	Cases    store.List[CaseView]
	Filtered bool
	Patterns []Pattern       // only above the first page of all open cases
	Owners   []account.Actor // who may own a case at any of the hotels, by address
}

// GroupQueue is Cases for the portal.
func (s *Service) GroupQueue(
	ctx context.Context, actor account.Actor, query finding.CaseQuery, page store.Page,
) (GroupQueue, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return GroupQueue{}, err
	}

	queue := GroupQueue{Filtered: query != finding.CaseQuery{Sort: query.Sort}}
	reads := []read{
		func(ctx context.Context) (err error) {
			queue.Cases, err = s.listCases(ctx, actor, set, query, page)
			return err
		},
		func(ctx context.Context) (err error) {
			queue.Owners, err = s.ownersIn(ctx, set)
			return err
		},
	}
	if !queue.Filtered && page.Cursor == "" {
		reads = append(reads, func(ctx context.Context) (err error) {
			queue.Patterns, err = s.patternsIn(ctx, set)
			return err
		})
	}

	err = together(ctx, reads...)
	return queue, err
}

// HotelCases pages through one hotel's cases.
func (s *Service) HotelCases(
	ctx context.Context, actor account.Actor, hotelID ident.ID, query finding.CaseQuery, page store.Page,
) (store.List[CaseView], error) {
	h, err := s.findHotel(ctx, actor, hotelID)
	if err != nil {
		return store.List[CaseView]{}, err
	}
	return s.listCases(ctx, actor, setOf(h), query, page)
}

func (s *Service) listCases(
	ctx context.Context, actor account.Actor, set hotelSet, query finding.CaseQuery, page store.Page,
) (store.List[CaseView], error) {
	filter, err := query.Filter(actor.User)
	if err != nil {
		return store.List[CaseView]{}, err
	}
	list, err := s.Findings.ListCases(ctx, set.scope, set.hotels, filter, page)
	if err != nil {
		return store.List[CaseView]{}, err
	}

	views, err := s.viewsOf(ctx, set, list.Items)
	return store.List[CaseView]{Items: views, Next: list.Next}, err
}

// Case finds one of the actor's cases.
func (s *Service) Case(ctx context.Context, actor account.Actor, id ident.ID) (CaseView, error) {
	c, h, err := s.findCase(ctx, actor, id)
	if err != nil {
		return CaseView{}, err
	}

	views, err := s.viewsOf(ctx, setOf(h), []finding.Case{c})
	if err != nil {
		return CaseView{}, err
	}
	return views[0], nil
}

// ChangedCases lists the actor's cases that have changed since a cursor.
func (s *Service) ChangedCases(
	ctx context.Context, actor account.Actor, page store.Page,
) (finding.Changes[CaseView], error) {
	changes, err := s.Findings.ChangedCases(ctx, actor, page)
	if err != nil {
		return finding.Changes[CaseView]{}, err
	}

	// The hotels are read second, so that the hotel of every case is among them.
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return finding.Changes[CaseView]{}, err
	}
	views, err := s.viewsOf(ctx, set, changes.Items)
	return finding.Changes[CaseView]{Items: views, Cursor: changes.Cursor, More: changes.More}, err
}

func (s *Service) viewsOf(ctx context.Context, set hotelSet, cases []finding.Case) ([]CaseView, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	emails, err := s.emailsOfUsers(ctx, set.scope)
	if err != nil {
		return nil, err
	}
	costs, err := finding.LoadCosts(ctx, s.DB, scopeOfCases(set, cases))
	if err != nil {
		return nil, err
	}
	groups, err := s.groupsOf(ctx, set)
	if err != nil {
		return nil, err
	}

	var views []CaseView
	for _, c := range cases {
		h, known := set.find(c.Hotel)
		if !known {
			continue
		}

		today := h.Today(s.Now())
		views = append(views, CaseView{
			Case:        c,
			HotelName:   h.Name,
			Today:       today,
			OwnerEmail:  emails[c.Owner],
			Estimate:    estimateOf(&c, costs),
			Group:       groups[c.ID],
			FollowUpDue: c.IsDue(today),
		})
	}
	return views, nil
}

func scopeOfCases(set hotelSet, cases []finding.Case) store.Scope {
	hotels := make([]ident.ID, len(cases))
	for i := range cases {
		hotels[i] = cases[i].Hotel
	}
	return store.HotelsScope(set.scope.Account(), hotels...)
}

func (s *Service) emailsOfUsers(ctx context.Context, scope store.Scope) (map[ident.ID]string, error) {
	type user struct {
		id    ident.ID
		email string
	}
	columns := func(u *user) []any { return []any{&u.id, &u.email} }

	users, err := store.All(ctx, s.DB, scope, columns, `SELECT id, email FROM users WHERE account_id = $account`)
	if err != nil {
		return nil, fmt.Errorf("loading the owners of cases: %w", err)
	}

	emails := make(map[ident.ID]string, len(users))
	for _, u := range users {
		emails[u.id] = u.email
	}
	return emails, nil
}

// groupsOf groups a single hotel's largest open cases. For several hotels, that would read all their cases.
func (s *Service) groupsOf(ctx context.Context, set hotelSet) (map[ident.ID]*cause.Group, error) {
	if len(set.hotels) != 1 {
		return nil, nil
	}
	largest := finding.CaseFilter{Sort: finding.CasesBySize}
	open, err := s.Findings.ListCases(ctx, set.scope, set.hotels, largest, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return nil, err
	}

	cases := make([]cause.OpenCase, len(open.Items))
	for i, c := range open.Items {
		cases[i] = cause.OpenCase{
			ID:       c.ID,
			Seller:   c.Seller,
			Findings: c.OpenFindings,
			Nights:   c.Summary.Nights,
			Gap:      c.Summary.MedianPct,
		}
	}
	return cause.Groups(cases), nil
}

// CountDue counts a hotel's open cases whose follow-up date is today or past.
func (s *Service) CountDue(ctx context.Context, h hotel.Hotel) (int, error) {
	return s.Findings.CountCases(ctx, h.Scope(), []hotel.Hotel{h}, finding.CaseFilter{Due: true})
}

// AllFindings pages through the findings of all the actor's hotels.
func (s *Service) AllFindings(
	ctx context.Context, actor account.Actor, filter finding.Filter, page store.Page,
) (store.List[finding.Finding], error) {
	if err := actor.Require(account.Viewer); err != nil {
		return store.List[finding.Finding]{}, err
	}
	return finding.List(ctx, s.DB, actor.Scope(), filter, page)
}
