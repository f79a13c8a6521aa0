package portal

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	ratesPath     = "/settings/exchange-rates"
	daysOnOnePage = 30
)

// ratePages is the page of the account's own exchange rates.
type ratePages struct{ monitors *monitor.Service }

type ratesPage struct {
	Own     store.List[exchange.DayRates]
	Missing []money.RateKey
	Offered money.RateKey // what the form starts with
}

// ExchangeRates adds the page of the account's own rates.
func (p *Portal) ExchangeRates(monitors *monitor.Service) {
	pages := ratePages{monitors: monitors}

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Exchange rates", Path: ratesPath})
	p.page("GET "+ratesPath, viewers, pages.show)
	p.form(ratesPath, members, pages.save, pages.show)
	p.form(ratesPath+"/remove", members, pages.remove, pages.show)
}

func (r ratePages) show(req *request) error {
	own, err := r.monitors.Exchange.OwnRates(req.ctx, req.Actor, req.listPage(daysOnOnePage))
	if err != nil {
		return err
	}
	missing, err := r.monitors.Exchange.Missing(req.ctx, req.Actor)
	if err != nil {
		return err
	}

	return req.render("rates", ratesPage{Own: own, Missing: missing, Offered: offeredRate(req, missing)})
}

// offeredRate is the rate that a link asks for, or else the oldest that is missing, or else one of today.
func offeredRate(req *request, missing []money.RateKey) money.RateKey {
	if day, err := chrono.ParseDate(req.Query("date")); err == nil {
		return money.RateKey{Currency: money.Currency(req.Query("currency")), Day: day}
	}
	if len(missing) > 0 {
		return missing[0]
	}
	return money.RateKey{Day: req.portal.Now().Date(time.UTC)}
}

// postedDay reads which rate the form is about, and loads the other rates of its day, which stay as they are.
func (r ratePages) postedDay(req *request) (money.RateKey, exchange.DayRates, error) {
	key := money.RateKey{
		Currency: decodeField[money.Currency](req, "currency"),
		Day:      decodeField[chrono.Date](req, "date"),
	}

	switch {
	case req.fieldError != nil:
		return key, exchange.DayRates{}, req.fieldError
	case key.Day == 0:
		return key, exchange.DayRates{}, fault.Field("date", "is required")
	case key.Currency == "" || key.Currency == money.EUR:
		return key, exchange.DayRates{}, fault.Field("currency", "must be one other than the euro")
	}

	day, err := r.monitors.Exchange.OwnRatesOn(req.ctx, req.Actor, key.Day)
	return key, day, err
}

func (r ratePages) save(req *request) error {
	rate := parseField(req, "rate", typedRate)
	key, day, err := r.postedDay(req)
	if err != nil {
		return err
	}
	if rate == "" {
		return fault.Field("rate", "is required")
	}

	doubt, err := r.monitors.Exchange.Doubt(req.ctx, req.Actor, key, rate)
	if err != nil {
		return err
	}
	if doubt != "" {
		if err := req.ask("rateIsRight", "%s", doubt); err != nil {
			return err
		}
	}

	day.Rates[key.Currency] = rate
	if err := r.monitors.SetRates(req.ctx, req.Actor, day); err != nil {
		return err
	}
	return r.tellWhatItServes(req, key)
}

func (r ratePages) tellWhatItServes(req *request, saved money.RateKey) error {
	missing, err := r.monitors.Exchange.Missing(req.ctx, req.Actor)
	if err != nil {
		return err
	}

	notice := "The rate is saved. It applies to prices read on " + nightSpan(saved.Day, saved.Day+money.RateDays) + "."
	if i := slices.IndexFunc(missing, func(key money.RateKey) bool { return key.Currency == saved.Currency }); i >= 0 {
		notice += " Those read on " + nightSpan(missing[i].Day, missing[i].Day) + " still lack one."
	}
	return req.redirectWithNotice(ratesPath, "%s", notice)
}

func (r ratePages) remove(req *request) error {
	key, day, err := r.postedDay(req)
	if err != nil {
		return err
	}

	delete(day.Rates, key.Currency)
	if err := r.monitors.SetRates(req.ctx, req.Actor, day); err != nil {
		return err
	}
	return req.redirectWithNotice(ratesPath, "The rate is removed.")
}
