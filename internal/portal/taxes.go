package portal

import (
	"errors"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

const (
	taxesPage = "/settings/taxes"

	// exampleNights is how far ahead the page looks for prices.
	exampleNights = 365
)

// taxPages is the page of a hotel's taxes and fees. A charge, to users, is one tax rule.
type taxPages struct{ monitors *monitor.Service }

type chargesPage struct {
	Charges  []chargeRow
	Editing  string         // the row key of the charge in the form; empty for a new one
	Form     parity.TaxRule // as stored
	Channels []option
	Example  taxExample
}

type chargeRow struct {
	Key        string
	Name       string
	Amount     string
	Conditions []string
	Doubt      string
	CanRise    bool // an earlier charge has its name, and is tried first
}

// Taxes adds the page of a hotel's taxes and fees.
func (p *Portal) Taxes(monitors *monitor.Service) {
	const path = "/hotels/{hotel}" + taxesPage
	pages := taxPages{monitors: monitors}

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Taxes and fees", Path: taxesPage})
	p.page("GET "+path, viewers, pages.show)
	p.page("GET "+path+"/example", viewers, pages.showWithDraft)
	p.form(path, members, pages.save, pages.show)
	p.form(path+"/raise", members, pages.raise, pages.show)
	p.form(path+"/remove", members, pages.remove, pages.show)
}

// comingPrices is the first page of them, which is enough for an example and for the sellers' names.
func (t taxPages) comingPrices(req *request) (monitor.Current, error) {
	var first monitor.Current
	errEnough := errors.New("one page is enough")
	keepFirst := func(page monitor.Current) error {
		first = page
		return errEnough
	}

	err := t.monitors.EachCurrent(req.ctx, req.Actor, req.Hotel.ID, req.today(), req.today()+exampleNights, keepFirst)
	switch {
	case errors.Is(err, errEnough):
		return first, nil
	case err != nil:
		return first, err
	}

	// The hotel has no coming prices, so this gives only its settings.
	return t.monitors.CurrentOn(req.ctx, req.Actor, req.Hotel.ID, nil)
}

func (t taxPages) show(req *request) error {
	prices, err := t.comingPrices(req)
	if err != nil {
		return err
	}
	return req.render("taxes", newChargesPage(prices, req.today(), req.Query("edit")))
}

// showWithDraft works the example out with the charge that is being typed. A script asks for it, with the form's
// fields in the query.
func (t taxPages) showWithDraft(req *request) error {
	prices, err := t.comingPrices(req)
	if err != nil {
		return err
	}
	page := newChargesPage(prices, req.today(), "")

	req.r.PostForm = req.r.URL.Query()
	draft, _, err := withPostedCharge(req, prices.Hotel.Taxes)
	if err == nil && draft.Validate() == nil {
		page.Example = newTaxExample(prices, draft, req.today())
	}
	return req.render("taxes", page)
}

func newChargesPage(prices monitor.Current, today chrono.Date, editing string) chargesPage {
	taxes, seen := prices.Hotel.Taxes, sellersIn(prices)
	page := chargesPage{Example: newTaxExample(prices, taxes, today)}

	for i, rule := range taxes.Rules {
		page.Charges = append(page.Charges, chargeRow{
			Key:        rowKey(rule),
			Name:       hotel.ChargeName(rule),
			Amount:     hotel.ChargeAmount(rule, prices.Hotel.Currency),
			Conditions: hotel.ChargeConditions(rule),
			CanRise:    earlierNamesake(taxes.Rules, i) >= 0,
		})
		if rowKey(rule) == editing {
			page.Editing, page.Form = editing, rule
		}
	}
	for _, doubt := range taxes.Doubts(seen, today) {
		page.Charges[doubt.Rule].Doubt = doubt.Text
	}

	page.Channels = channelOptions(slices.Concat(seen, []parity.Channel{page.Form.Channel}, parity.KnownSellers()))
	return page
}

func sellersIn(prices monitor.Current) []parity.Channel {
	var sellers []parity.Channel
	for _, state := range prices.Stays {
		for _, snapshot := range state.Snapshots {
			if snapshot.Channel != parity.Direct && !slices.Contains(sellers, snapshot.Channel) {
				sellers = append(sellers, snapshot.Channel)
			}
		}
	}
	return sellers
}

// channelOptions is the hotel and then the sellers, each once.
func channelOptions(sellers []parity.Channel) []option {
	options := []option{{Value: string(parity.Direct), Label: "Your own prices"}}
	for _, seller := range slices.Compact(slices.Sorted(slices.Values(sellers))) {
		if seller != "" && seller != parity.Direct {
			options = append(options, option{Value: string(seller), Label: seller.Name()})
		}
	}
	return options
}

// earlierNamesake finds the nearest rule before one that has its name, or is -1.
func earlierNamesake(rules []parity.TaxRule, position int) int {
	for i := position - 1; i >= 0; i-- {
		if strings.EqualFold(rules[i].Name, rules[position].Name) {
			return i
		}
	}
	return -1
}

// CommonNames are offered as a user types a charge's name.
func (chargesPage) CommonNames() []string {
	return []string{"VAT", "City tax", "Resort fee", "Service charge", "Cleaning fee"}
}

// The answers to "When is it added?"
const (
	addedIfExtra        = "extra"
	addedUnlessIncluded = "unless_included"
	addedAlways         = "always"
)

// Added is the stored answer to "When is it added?"
func (p chargesPage) Added() string {
	switch {
	case p.Form.Always:
		return addedAlways
	case p.Form.WhenUnstated:
		return addedUnlessIncluded
	default:
		return addedIfExtra
	}
}

func postedCharge(req *request, currency money.Currency) parity.TaxRule {
	return parity.TaxRule{
		Name:         req.text("name"),
		Percent:      req.percent("percent"),
		PerGuest:     req.amount("perGuestMinor", currency),
		PerRoom:      req.amount("perRoomMinor", currency),
		PerStay:      req.amount("perStayMinor", currency),
		WhenUnstated: req.text("added") == addedUnlessIncluded,
		Always:       req.text("added") == addedAlways,
		Taxable:      req.ticked("taxable"),
		Channel:      decodeField[parity.Channel](req, "channel"),
		Source:       decodeField[parity.Source](req, "source"),
		From:         decodeField[chrono.Date](req, "from"),
		To:           decodeField[chrono.Date](req, "to"),
	}
}

// withPostedCharge gives a copy of the taxes with the form's charge in it, and that charge's position.
func withPostedCharge(req *request, taxes parity.TaxRules) (parity.TaxRules, int, error) {
	charge := postedCharge(req, req.Hotel.Currency)
	if req.fieldError != nil {
		return taxes, 0, req.fieldError
	}

	rules := slices.Clone(taxes.Rules)
	if req.text("row") == "" {
		return parity.TaxRules{Rules: append(rules, charge)}, len(rules), nil
	}

	position := postedRowIndex(req, rules)
	if position < 0 {
		return taxes, 0, errRecordChanged
	}
	rules[position] = charge
	return parity.TaxRules{Rules: rules}, position, nil
}

func (t taxPages) save(req *request) error {
	prices, err := t.comingPrices(req)
	if err != nil {
		return err
	}

	draft, position, err := withPostedCharge(req, prices.Hotel.Taxes)
	if err != nil {
		return err
	}
	if req.text("name") == "" && req.text("row") == "" {
		return fault.Field("name", "is required")
	}
	if err := draft.Validate(); err != nil {
		return err
	}

	for _, doubt := range draft.Doubts(sellersIn(prices), req.today()) {
		if doubt.Rule != position {
			continue
		}
		if err := req.ask("isMeant", "%s", strings.TrimSuffix(doubt.Text, ".")); err != nil {
			return err
		}
	}

	return req.configure(t.monitors, taxesPage, "The charge is saved, and prices are compared again.",
		func(setup *hotel.Setup) {
			// Only now is the hotel locked, so someone may have changed its other charges meanwhile.
			setup.Taxes, _, _ = withPostedCharge(req, setup.Taxes)
		})
}

func (t taxPages) raise(req *request) error {
	return req.configure(t.monitors, taxesPage, "The charge is moved up.", func(setup *hotel.Setup) {
		rules := setup.Taxes.Rules
		position := postedRowIndex(req, rules)
		if earlier := earlierNamesake(rules, position); earlier >= 0 {
			rules[earlier], rules[position] = rules[position], rules[earlier]
		}
	})
}

func (t taxPages) remove(req *request) error {
	return req.configure(t.monitors, taxesPage, "The charge is removed, and prices are compared again.",
		func(setup *hotel.Setup) { setup.Taxes.Rules = withoutPostedRow(req, setup.Taxes.Rules) })
}
