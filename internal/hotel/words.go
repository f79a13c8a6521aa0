package hotel

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// settingWords is one group of settings as the audit log shows it. Any change to the group changes an item.
type settingWords struct {
	action account.Action
	items  []string
}

func (s *Setup) settingsInWords() []settingWords {
	details := []string{"named " + s.Name, "in " + string(s.Currency), "in " + s.Timezone}

	return []settingWords{
		{action: "hotel.changed", items: details},
		{action: "rooms.changed", items: roomsInWords(s.Rooms)},
		{action: "rate_plans.changed", items: ratePlansInWords(s.RatePlans)},
		{action: "taxes.changed", items: taxesInWords(s.Taxes, s.Currency)},
	}
}

func roomsInWords(rooms parity.Rooms) []string {
	var items []string
	for _, room := range rooms.RoomTypes {
		items = append(items, fmt.Sprintf("“%s” with rank %d", room.Name, room.Rank))
	}
	for _, m := range rooms.Mappings {
		name := strings.TrimSpace(m.RoomLabel + " " + m.RoomRef)
		items = append(items, fmt.Sprintf("“%s” at %s is “%s”", name, m.Channel, m.RoomType))
	}
	return items
}

func ratePlansInWords(plans parity.RatePlans) []string {
	var items []string
	for _, plan := range plans.RatePlans {
		terms := strings.Join(parity.TermWords(plan.Board, plan.Cancellation, 0), ", ")
		items = append(items, fmt.Sprintf("“%s” with %s", plan.Name, cmp.Or(terms, "no terms")))
	}
	for _, m := range plans.Mappings {
		items = append(items, fmt.Sprintf("“%s” at %s is “%s”", m.RatePlanRef, m.Channel, m.RatePlan))
	}
	if plans.MemberDiscount != 0 {
		items = append(items, fmt.Sprintf("a member discount of %s%%", plans.MemberDiscount))
	}
	return items
}

func taxesInWords(taxes parity.TaxRules, currency money.Currency) []string {
	var items []string
	for _, rule := range taxes.Rules {
		conditions := strings.Join(ChargeConditions(rule), ", ")
		items = append(items, fmt.Sprintf("%s of %s (%s)", ChargeName(rule), ChargeAmount(rule, currency), conditions))
	}
	return items
}

// ChargeName is a tax rule's name, or a word for one that has none.
func ChargeName(rule parity.TaxRule) string { return cmp.Or(rule.Name, "Taxes") }

// ChargeAmount says what a tax rule adds: "12% + €2.00 a guest a night".
func ChargeAmount(rule parity.TaxRule, currency money.Currency) string {
	var parts []string
	if rule.Percent != 0 {
		parts = append(parts, rule.Percent.String()+"%")
	}
	if rule.PerGuest != 0 {
		parts = append(parts, currency.Format(rule.PerGuest)+" a guest a night")
	}
	if rule.PerRoom != 0 {
		parts = append(parts, currency.Format(rule.PerRoom)+" a night")
	}
	if rule.PerStay != 0 {
		parts = append(parts, currency.Format(rule.PerStay)+" a stay")
	}
	return cmp.Or(strings.Join(parts, " + "), "nothing")
}

var sourceWords = map[parity.Source]string{
	parity.BookingEngine: "from your booking engine",
	parity.PriceList:     "from your price list",
	parity.SellerPage:    "on sellers’ pages",
	parity.Google:        "on Google",
}

// ChargeConditions lists phrases that say which prices a tax rule is added to.
func ChargeConditions(rule parity.TaxRule) []string {
	var phrases []string
	switch {
	case rule.Always:
		phrases = append(phrases, "paid at the desk, so added to every price")
	case rule.WhenUnstated:
		phrases = append(phrases, "added unless a price says that taxes are included")
	default:
		phrases = append(phrases, "added where a price says that taxes are extra")
	}

	if rule.Taxable {
		phrases = append(phrases, "itself taxed")
	}
	if rule.Channel == parity.Direct {
		phrases = append(phrases, "only your own prices")
	} else if rule.Channel != "" {
		phrases = append(phrases, "only at "+rule.Channel.Name())
	}
	if rule.Source != 0 {
		phrases = append(phrases, "only "+sourceWords[rule.Source])
	}
	if rule.From != 0 {
		phrases = append(phrases, "arrivals from "+rule.From.String())
	}
	if rule.To != 0 {
		phrases = append(phrases, "arrivals until "+rule.To.String())
	}
	return phrases
}
