package portal

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// ExchangeRates adds the page of the account's own rates.
func (p *Portal) ExchangeRates(monitors *monitor.Service) {
	const path = "/settings/exchange-rates"
	show := func(req *request) error {
		days, err := monitors.Exchange.OwnRates(req.ctx, req.Actor, req.listPage(30))
		if err != nil {
			return err
		}
		return req.render("rates", days)
	}
	// set changes one currency of a day, and keeps the others. With no rate, it removes that one.
	set := func(req *request) error {
		day := exchange.DayRates{Date: decodeField[chrono.Date](req, "date"), Rates: map[money.Currency]money.Rate{}}
		of := decodeField[money.Currency](req, "currency")
		rate := parseField(req, "rate", func(text string) (money.Rate, error) { return money.ParseRate(plainDecimal(text)) })
		if day.Date == 0 || req.fieldError != nil {
			return cmp.Or(req.fieldError, fault.Field("date", "is required"))
		}
		stored, err := monitors.Exchange.OwnRates(req.ctx, req.Actor, store.Page{Limit: 1, Cursor: day.Date.String()})
		if err != nil {
			return err
		}
		if len(stored.Items) > 0 && stored.Items[0].Date == day.Date {
			day = stored.Items[0]
		}
		if day.Rates[of] = rate; rate == "" {
			delete(day.Rates, of)
		}
		if err := monitors.SetRates(req.ctx, req.Actor, day); err != nil {
			return err
		}
		return req.redirectWithNotice(path, "The rates are saved, and prices are compared again.")
	}
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Exchange rates", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, members, set, show)
}
