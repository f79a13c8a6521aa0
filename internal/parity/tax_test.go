package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestATaxRuleIsAddedToAPriceThatExcludesTaxes(t *testing.T) {
	flat, taxed := func(rule TaxRule) TaxRule { rule.PerRoom = 1000; return rule }, "open confirmed 20000 19000"
	netPage := at(0, engine(20000), page(18000, net))

	scenarios{
		"a price that says nothing includes them": {
			taxes(flat(TaxRule{})),
			onPage,
			shows(openConfirmed),
		},
		"a rule can say that such a price does not": {
			taxes(flat(TaxRule{Channel: "booking", WhenUnstated: true})),
			onPage,
			shows(taxed),
		},
		"what a price states outweighs the rule": {
			taxes(flat(TaxRule{Channel: "booking", WhenUnstated: true})),
			at(0, engine(20000), page(18000, gross)),
			shows(openConfirmed),
		},
		"prices that all exclude them need no rule": {
			at(0, engine(20000, net), page(18000, net)),
			shows(openConfirmed),
		},
		"prices that all exclude them stand as stated": {
			taxes(flat(TaxRule{WhenUnstated: true})),
			onPage,
			shows(openConfirmed),
		},
		"one price that includes them has them added to the rest": {
			taxes(flat(TaxRule{})),
			at(0, engine(20000, net), engine(50000, suite), page(18000, net)),
			shows("open confirmed 21000 19000"),
		},
		"a rule adds a percentage and sums for guests and room": {
			taxes(TaxRule{Percent: 5 * money.Point, PerGuest: 200, PerRoom: 50}),
			netPage,
			shows("open confirmed 20000 19350"),
		},
		"without a rule nothing is compared": {
			netPage,
			shows(),
			notCompared("Booking.com's price excludes taxes, and no tax rule says what to add"),
		},
		"the first rule that fits is used": {
			taxes(TaxRule{Channel: "agoda"}, TaxRule{Source: Google}, flat(TaxRule{}), TaxRule{}),
			netPage,
			shows(taxed),
		},
		"a rule's dates are inclusive": {
			taxes(
				TaxRule{To: night.Date - 1},
				TaxRule{From: night.Date + 1},
				flat(TaxRule{From: night.Date, To: night.Date}),
			),
			netPage,
			shows(taxed),
		},
		"taxes can change which offer is cheapest": {
			taxes(flat(TaxRule{})),
			at(0, engine(19500, net), engine(20000), page(18000)),
			shows(openConfirmed),
		},
		"a rule's sums are in the hotel's currency": {
			setting(func(s *Settings) { s.Currency = "CZK" }),
			rate("CZK", 0, "25"),
			taxes(TaxRule{PerRoom: 25000}),
			netPage,
			shows("open confirmed 500000 475000"),
		},
	}.run(t)
}

func TestChargesOfDifferentNamesAddUp(t *testing.T) {
	vat := TaxRule{Name: "Tax", Percent: 14 * money.Point}
	resortFee := TaxRule{Name: "Resort fee", Channel: "booking", PerRoom: 4500, Taxable: true}
	cityTax := TaxRule{Name: "City tax", Channel: Direct, Always: true, PerGuest: 700}
	sellersSum := func(want string) step {
		return func(h *hotel) { expect(h.t, "sum", h.latest().Seller.Sum.String(), want) }
	}

	scenarios{
		"a fee that one channel shows apart is no undercut": {
			taxes(vat, resortFee),
			at(0, engine(29500, net), page(25000, net)),
			shows(),
			stands("meet"),
		},
		"the evidence keeps the sum": {
			taxes(resortFee, vat),
			at(0, engine(29500, net), page(22000, net)),
			shows("open confirmed 33630 30210"),
			sellersSum("€220.00 + €45.00 Resort fee + €37.10 Tax = €302.10"),
		},
		"a tax at the desk is added to a price that includes the others": {
			taxes(vat, cityTax),
			at(0, engine(20000, gross), page(20200, gross)),
			shows("open confirmed 21400 20200"),
		},
		"a name is charged once, whatever its letter case": {
			taxes(vat, TaxRule{Name: "TAX", Percent: 50 * money.Point}),
			at(0, engine(20000), page(10000, net)),
			shows("open confirmed 20000 11400"),
		},
		"sums are for each night, or for the stay": {
			staying(3),
			taxes(TaxRule{PerGuest: 100, PerRoom: 1000, PerStay: 3000}),
			at(0, engine(60000), page(45000, net)),
			sellersSum("€450.00 + €66.00 taxes = €516.00"),
		},
		"other rules on one side need a rule on both": {
			taxes(resortFee),
			at(0, engine(29500, net), page(20000, net)),
			notCompared("the hotel's price excludes taxes, and no tax rule says what to add"),
		},
	}.run(t)
}

func TestTheWorkedExampleIsTheSumThatIsCompared(t *testing.T) {
	rules := TaxRules{Rules: []TaxRule{
		{Name: "VAT", Percent: 12 * money.Point},
		{Name: "City tax", Always: true, PerGuest: 250},
	}}
	example := func(taxes Taxes) string {
		return rules.Example(Direct, BookingEngine, night, money.EUR.Amount(10000), taxes).String()
	}

	expect(t, "before taxes", example(TaxesExcluded), "€100.00 + €12.00 VAT + €5.00 City tax = €117.00")
	expect(t, "with taxes", example(TaxesIncluded), "€100.00 + €5.00 City tax = €105.00")
}

func TestARuleThatCannotBeMeantIsQuestioned(t *testing.T) {
	rules := TaxRules{Rules: []TaxRule{
		0: {Name: "VAT", Channel: "agoda"}, // an exception to the next one
		1: {Name: "VAT", Percent: money.Point},
		2: {Name: "vat", Channel: Direct, PerRoom: 100},
		3: {Name: "Empty"},
		4: {Name: "Misspelt", Channel: "boking", PerRoom: 100},
		5: {Name: "Seen", Channel: "slevomat", PerRoom: 100},
		6: {Name: "Impossible", Channel: Direct, Source: SellerPage, PerRoom: 100},
		7: {Name: "Ended", To: today - 1, PerRoom: 100},
		8: {Name: "Ending", To: today, PerRoom: 100},
	}}

	var doubted []int
	for _, doubt := range rules.Doubts([]Channel{"slevomat"}, today) {
		doubted = append(doubted, doubt.Rule)
	}
	expect(t, "doubted rules", doubted, []int{2, 3, 4, 6, 7})
}
