package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestAPriceInAnotherCurrencyIsConverted(t *testing.T) {
	czk := in("CZK")
	crowns := at(0, engine(500000, czk), page(450000, czk))
	unconverted := setting(func(s *Settings) { s.Unconverted = true })

	scenarios{
		"the day's own rate comes first": {
			rate("CZK", 0, "25"),
			rate("CZK", 1, "20"),
			crowns,
			shows(openConfirmed),
		},
		"otherwise the latest rate counts": {
			rate("CZK", 2, "25"),
			rate("CZK", 3, "20"),
			crowns,
			shows(openConfirmed),
		},
		"a rate stands for seven days": {
			rate("CZK", 7, "25"),
			crowns,
			shows(openConfirmed),
		},
		"an older rate and tomorrow's do not count": {
			rate("CZK", 8, "25"),
			rate("CZK", -1, "25"),
			crowns,
			shows(),
			notCompared("there is no exchange rate for CZK on 2027-03-01 or in the week before"),
		},
		"the day is the later snapshot's in UTC": {
			rate("CZK", 0, "20"),
			rate("CZK", -1, "25"),
			at(950, engine(500000, czk)),
			at(960, page(450000, czk)),
			shows(openConfirmed),
		},
		"yen have no minor unit": {
			rate("JPY", 0, "160"),
			at(0, engine(32000, in("JPY")), page(28800, in("JPY"))),
			shows(openConfirmed),
		},
		"dinars have three places": {
			rate("KWD", 0, "0.33"),
			at(0, engine(66000, in("KWD")), page(59400, in("KWD"))),
			shows(openConfirmed),
		},
		"a half rounds up": {
			rate("CZK", 0, "2"),
			at(0, engine(40001, czk), page(35999, czk)),
			shows("open confirmed 20001 18000"),
		},
		"a price is rounded once": {
			rate("CZK", 0, "2"),
			taxes(TaxRule{Percent: 100 * money.Point}),
			at(0, engine(40000, czk), page(18001, czk, net)),
			shows("open confirmed 20000 18001"),
		},
		"so is the price of a night": {
			staying(2),
			rate("CZK", 0, "2"),
			at(0, engine(40000), page(72001, czk)),
			shows(openConfirmed),
		},
		"a file's own currency stands for the hotel's": {
			unconverted,
			crowns,
			shows("open confirmed 500000 450000"),
		},
		"a file's mixed currencies are not compared": {
			unconverted,
			at(0, engine(20000), page(450000, czk)),
			shows(),
			notCompared("the prices are in different currencies"),
		},
	}.run(t)
}

func TestPricesAreComparedInTheHotelsCurrencyAndShownANight(t *testing.T) {
	inEuros := func(direct, seller money.Minor) step {
		return func(h *hotel) {
			prices, known := h.latest().EuroPrices()
			expect(h.t, "euro prices", prices, newPrices(money.EUR, direct, seller))
			expect(h.t, "euros are known", known, direct != 0)
		}
	}
	crowns := at(0, engine(485000, in("CZK")), page(450000, in("CZK")))

	scenarios{
		"its own currency needs no rate": {
			charging("CZK"), crowns, shows("open confirmed 485000 450000"), inEuros(0, 0),
		},
		"a rate adds the euros": {
			charging("CZK"),
			crowns,
			rate("CZK", 0, "24.25"),
			shows("open confirmed 485000 450000"),
			inEuros(20000, 18557),
		},
		"a third currency needs both rates": {
			charging("CZK"),
			rate("USD", 0, "1.25"),
			at(0, engine(500000, in("CZK")), page(22500, in("USD"))),
			notCompared("there is no exchange rate for CZK on 2027-03-01 or in the week before"),
			rate("CZK", 0, "25"),
			shows("open confirmed 500000 450000"),
		},
		"a longer stay is priced a night": {
			staying(2), at(0, engine(42000), page(36001)), shows("open confirmed 21000 18001"), inEuros(21000, 18001),
		},
		"a price that grows past all bounds is not compared": {
			charging("IDR"),
			rate("IDR", 0, "1000000000"),
			at(0, engine(money.MaxMinor), page(18000)),
			stands("not_compared price_too_large"),
		},
	}.run(t)
}
