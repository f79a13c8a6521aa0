package finding

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// Query is a Filter as a URL spells it, in the API and in the portal.
type Query struct {
	Status string `query:"status" enum:"open,fixed,not_reproduced,lapsed,expired,dismissed,withdrawn"`
	Trust  string `query:"trust" enum:"seen_once,seen_twice,confirmed"`
	Seller string `query:"ota" doc:"A seller's name."`
	From   string `query:"from" format:"date" doc:"The first arrival."`
	To     string `query:"to" format:"date" doc:"The last arrival."`
	Case   string `query:"caseId"`
	Cause  string `query:"cause" doc:"The likely cause of its case."`
	Owner  string `query:"ownerId" doc:"The owner of its case."`
	Sort   Sort   `query:"sort" enum:"newest,night,gap" doc:"Newest first unless given."`
}

// Filter reads the query, and names the first parameter that is wrong.
func (q Query) Filter() (Filter, error) {
	filter := Filter{Sort: q.Sort}

	err := readParameters([]parameter{
		{name: "status", text: q.Status, read: filter.Status.UnmarshalText},
		{name: "trust", text: q.Trust, read: filter.Trust.UnmarshalText},
		{name: "ota", text: q.Seller, read: filter.Seller.UnmarshalText},
		{name: "from", text: q.From, read: filter.From.UnmarshalText},
		{name: "to", text: q.To, read: filter.To.UnmarshalText},
		{name: "caseId", text: q.Case, read: idReader(&filter.Case)},
		{name: "cause", text: q.Cause, read: causeReader(&filter.Cause)},
		{name: "ownerId", text: q.Owner, read: idReader(&filter.Owner)},
	})
	return filter, err
}

// CaseQuery is a CaseFilter as a URL spells it. The zero value is the open cases, newest first.
type CaseQuery struct {
	Status CaseStatus `query:"status" enum:"open,dismissed,closed,all" doc:"Open unless given."`
	Trust  string     `query:"trust" enum:"seen_once,seen_twice,confirmed" doc:"Of at least one of its findings."`
	Seller string     `query:"ota" doc:"A seller's name."`
	Cause  string     `query:"cause" doc:"The likely cause, as a case gives it."`
	Owner  string     `query:"ownerId" doc:"A user's id, or none for those that nobody owns."`
	Mine   bool       `query:"mine" doc:"Only those that the token's user owns."`
	Due    bool       `query:"due" doc:"Only those whose follow-up date is today or past, at their hotel."`
	DueBy  string     `query:"dueBy" format:"date" doc:"Only those whose follow-up date is this day or earlier."`
	Sort   CaseSort   `query:"sort" enum:"newest,size,gap,due,cost" doc:"Newest first unless given."`
}

// NoOwner in place of a user's id asks for the cases that nobody owns.
const NoOwner = "none"

// Filter reads the query for the user who asks, and names the first parameter that is wrong.
func (q CaseQuery) Filter(user ident.ID) (CaseFilter, error) {
	filter := CaseFilter{Status: q.Status, Due: q.Due, Sort: q.Sort}

	switch {
	case q.Mine:
		q.Owner = user.String()
	case q.Owner == NoOwner:
		q.Owner = ""
		filter.Unowned = true
	}

	err := readParameters([]parameter{
		{name: "trust", text: q.Trust, read: filter.Trust.UnmarshalText},
		{name: "ota", text: q.Seller, read: filter.Seller.UnmarshalText},
		{name: "cause", text: q.Cause, read: causeReader(&filter.Cause)},
		{name: "ownerId", text: q.Owner, read: idReader(&filter.Owner)},
		{name: "dueBy", text: q.DueBy, read: filter.DueBy.UnmarshalText},
	})
	return filter, err
}

// parameter is one part of a URL's query, and how to read it. An empty text leaves its field as it is.
type parameter struct {
	name string
	text string
	read func(text []byte) error
}

func readParameters(parameters []parameter) error {
	for _, p := range parameters {
		if p.text == "" {
			continue
		}
		if err := p.read([]byte(p.text)); err != nil {
			return fault.Field(p.name, "%v", err)
		}
	}
	return nil
}

func idReader(into *ident.ID) func([]byte) error {
	return func(text []byte) error {
		*into = ident.Parse(string(text))
		if *into == 0 {
			return errors.New("is not an id")
		}
		return nil
	}
}

func causeReader(into *cause.Cause) func([]byte) error {
	return func(text []byte) error {
		*into = cause.Cause(text)
		if !slices.Contains(cause.All(), *into) {
			return fmt.Errorf("must be one of %v", cause.All())
		}
		return nil
	}
}
