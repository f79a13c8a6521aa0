package portal

import (
	"net/url"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/source"
)

const checkLogPath = "/settings/checks"

type checkPages struct{ schedules *schedule.Service }

// Checks adds "Check now", the page of one check, the log of checks and the upload of a saved page.
func (p *Portal) Checks(schedules *schedule.Service) {
	c := checkPages{schedules: schedules}

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Check log", Path: checkLogPath})
	p.page("GET /hotels/{hotel}"+checkLogPath, viewers, c.showLog)
	p.page("GET /checks/{check}", viewers, c.showCheck)
	p.form("/findings/{finding}/check", members, c.checkFinding, c.showFindingRefused)
	p.form(nightPattern+"/check", members, c.checkNight, c.showNightRefused)

	const savedPage = hotelSourcesPattern + "/saved-page"
	p.page("GET "+savedPage, members, showSavedPageForm)
	p.upload(savedPage, members, source.MaxReply+maxFormBytes, c.uploadSavedPage, showSavedPageForm)
}

func (c checkPages) showLog(req *request) error {
	filter := schedule.LogFilter{Hotel: req.Hotel.ID, OnlyFailed: req.Query("status") == "failed"}
	log, err := c.schedules.Log(req.ctx, req.Actor, filter, req.listPage(25))
	if err != nil {
		return err
	}
	return req.render("checklog", log)
}

// checkPage is one check, with the paths that lead on from it.
type checkPage struct {
	schedule.Run
	Night   string
	Finding string // empty unless the check was started there
}

func (c checkPages) showCheck(req *request) error {
	run, err := c.schedules.Run(req.ctx, req.Actor, req.pathID("check"))
	if err != nil {
		return err
	}
	if err := req.loadHotel(run.Hotel); err != nil {
		return err
	}

	page := checkPage{Run: run, Night: req.NightPath(run.Stay, ""), Finding: localPath(req.Query("finding"), "")}
	return req.render("check", page)
}

func (c checkPages) checkFinding(req *request) error {
	findingID := req.pathID("finding")
	run, err := c.schedules.CheckFinding(req.ctx, req.Actor, findingID)
	if err != nil {
		return err
	}
	return req.redirect("/checks/" + run.ID.String() + "?finding=" + url.QueryEscape(findingPath(findingID)))
}

func (c checkPages) checkNight(req *request) error {
	stay, err := req.stay()
	if err != nil {
		return err
	}
	run, err := c.schedules.CheckNow(req.ctx, req.Actor, req.Hotel.ID, stay)
	if err != nil {
		return err
	}
	return req.redirect("/checks/" + run.ID.String())
}

func (c checkPages) showFindingRefused(req *request) error {
	f, err := c.schedules.Monitor.Findings.Get(req.ctx, req.Actor, req.pathID("finding"))
	if err != nil {
		return err
	}
	if err := req.loadHotel(f.Hotel); err != nil {
		return err
	}
	return c.showRefused(req, findingPath(f.ID))
}

func (c checkPages) showNightRefused(req *request) error {
	stay, err := req.stay()
	if err != nil {
		return err
	}
	return c.showRefused(req, req.NightPath(stay, ""))
}

// noCheckPage says why "Check now" was refused.
type noCheckPage struct {
	Back     string
	Why      string
	Readable bool // the hotel has a source
}

func (c checkPages) showRefused(req *request, back string) error {
	h, err := c.schedules.Connections.Hotel(req.ctx, req.Actor, account.Member, req.Hotel.ID)
	if err != nil {
		return err
	}

	refusal := req.refusal
	req.refusal = nil // the page says it, with what to do

	page := noCheckPage{Back: back, Why: refusal.Message, Readable: len(h.RoutesOnRequest()) > 0}
	if refusal.Field == "stayDate" {
		page.Why = "the night " + page.Why
	}
	return req.renderAs(int(refusal.Kind), "nocheck", page)
}
