package portal

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
)

// selectionChoices is the regions and hotels that the user can choose among.
type selectionChoices struct {
	Regions []account.Region
	Hotels  []hotel.Hotel
	Limited bool // the user reaches only these
}

func (p *Portal) selectionChoices(req *request) (selectionChoices, error) {
	regions, err := p.Accounts.Regions(req.ctx, req.Actor)
	if err != nil {
		return selectionChoices{}, err
	}
	hotels, err := p.Hotels.All(req.ctx, req.Actor)
	if err != nil {
		return selectionChoices{}, err
	}

	// Someone who reaches only some of a region's hotels cannot give away the whole of it.
	regions = slices.DeleteFunc(regions, func(region account.Region) bool {
		return !req.Actor.Covers(account.Selection{Regions: []ident.ID{region.ID}})
	})
	return selectionChoices{Regions: regions, Hotels: hotels, Limited: req.Actor.Limited}, nil
}

const namesInSummary = 4

// Names says in a few words what a selection, other than that of all hotels, includes.
func (c selectionChoices) Names(selection account.Selection) string {
	var names []string
	for _, region := range c.Regions {
		if slices.Contains(selection.Regions, region.ID) {
			names = append(names, region.Name)
		}
	}
	for _, h := range c.Hotels {
		if slices.Contains(selection.Hotels, h.ID) {
			names = append(names, h.Name)
		}
	}

	switch {
	case len(names) == 0 && c.Limited:
		return "None of your hotels"
	case len(names) == 0:
		return "No hotel"
	case len(names) > namesInSummary:
		return strings.Join(names[:namesInSummary], ", ") + " and " + prose.Count(len(names)-namesInSummary, "other")
	default:
		return strings.Join(names, ", ")
	}
}

// selectionField is the control that chooses all hotels, or some regions and hotels.
type selectionField struct {
	All     bool
	Limited bool
	Regions []checkbox
	Hotels  []checkbox
}

type checkbox struct {
	ID     ident.ID
	Label  string
	Ticked bool
}

// SelectionField fills the control with what was posted, if the form was refused, or else with what is stored:
//
//	{{template "hotel-selection" $.SelectionField .Choices .Selection}}
//
// A form that creates something leaves the stored selection out.
func (v *view) SelectionField(choices selectionChoices, stored ...account.Selection) selectionField {
	var shown account.Selection
	if len(stored) > 0 {
		shown = stored[0]
	}
	all := shown.IsAll()
	if v.refusal != nil && v.r.PostForm.Has("reach") {
		shown = account.Selection{Regions: v.postedIDs("regionIds"), Hotels: v.postedIDs("hotelIds")}
		all = v.text("reach") != "some"
	}

	field := selectionField{All: all, Limited: choices.Limited, Hotels: hotelCheckboxes(choices.Hotels, shown.Hotels)}
	for _, region := range choices.Regions {
		ticked := slices.Contains(shown.Regions, region.ID)
		field.Regions = append(field.Regions, checkbox{ID: region.ID, Label: region.Name, Ticked: ticked})
	}
	return field
}

func hotelCheckboxes(hotels []hotel.Hotel, ticked []ident.ID) []checkbox {
	boxes := make([]checkbox, len(hotels))
	for i, h := range hotels {
		boxes[i] = checkbox{ID: h.ID, Label: h.Name, Ticked: slices.Contains(ticked, h.ID)}
	}
	return boxes
}

// selection reads the control.
func (req *request) selection() (account.Selection, error) {
	if req.text("reach") != "some" {
		return account.Selection{}, nil
	}

	chosen := account.Selection{Regions: req.postedIDs("regionIds"), Hotels: req.postedIDs("hotelIds")}
	if chosen.IsAll() {
		return account.Selection{}, fault.New(fault.Invalid, "tick at least one region or hotel")
	}
	return chosen, nil
}
