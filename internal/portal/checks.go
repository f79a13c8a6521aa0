package portal

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/source"
)

const (
	checkLogPath      = "/settings/checks"
	memoryPerPageByte = 20 // a parsed page takes many times its size
)

// Checks adds "Check now", the page of one check, the log of checks and the upload of a saved page.
func (p *Portal) Checks(schedules *schedule.Service) {
	p.checkNow(schedules)
	p.savedPage(schedules)
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Check log", Path: checkLogPath})
	p.page("GET /hotels/{hotel}"+checkLogPath, members, func(req *request) error {
		log, err := schedules.Log(req.ctx, req.Actor, schedule.LogFilter{Hotel: req.Hotel.ID, OnlyFailed: req.Query("status") == "failed"}, req.listPage(25))
		if err != nil {
			return err
		}
		return req.render("checklog", log)
	})
	p.page("GET /checks/{check}", members, func(req *request) error {
		run, err := schedules.Run(req.ctx, req.Actor, req.pathID("check"))
		if err == nil {
			err = req.loadHotel(run.Hotel)
		}
		if err != nil {
			return err
		}
		return req.render("check", struct {
			schedule.CheckRun
			Night, Finding string
		}{run, req.nightPath(run.Stay), localPath(req.Query("finding"), "")})
	})
}

func (req *request) nightPath(stay parity.Stay) string {
	return req.At(fmt.Sprintf("/calendar/%s/%d", stay.Date, stay.Occupancy))
}

func (p *Portal) checkNow(schedules *schedule.Service) {
	refused := func(req *request, back string) error {
		sources, err := schedules.Connections.Hotel(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		page := struct {
			Back, Why string
			Readable  bool
		}{back, req.refusal.Message, sources.Google != nil || sources.Engine != nil}
		if req.refusal.Field == "stayDate" {
			page.Why = "the night " + page.Why
		}
		status := int(req.refusal.Kind)
		req.refusal = nil // the page says it, with what to do
		return req.renderAs(status, "nocheck", page)
	}
	findingPath := func(req *request) string { return "/findings/" + req.pathID("finding").String() }
	p.form("/findings/{finding}/check", members, func(req *request) error {
		run, err := schedules.CheckFinding(req.ctx, req.Actor, req.pathID("finding"))
		if err != nil {
			return err
		}
		return req.redirect("/checks/" + run.ID.String() + "?finding=" + url.QueryEscape(findingPath(req)))
	}, func(req *request) error {
		f, err := schedules.Monitor.Findings.Get(req.ctx, req.Actor, req.pathID("finding"))
		if err == nil {
			err = req.loadHotel(f.Hotel)
		}
		if err != nil {
			return err
		}
		return refused(req, findingPath(req))
	})
	p.form(nightPattern+"/check", members, func(req *request) error {
		stay, err := req.stay()
		if err != nil {
			return err
		}
		run, err := schedules.CheckNow(req.ctx, req.Actor, req.Hotel.ID, stay)
		if err != nil {
			return err
		}
		return req.redirect("/checks/" + run.ID.String())
	}, func(req *request) error {
		stay, err := req.stay()
		if err != nil {
			return err
		}
		return refused(req, req.nightPath(stay))
	})
}

func (p *Portal) savedPage(schedules *schedule.Service) {
	const path = "/hotels/{hotel}" + sourcesPath + "/saved-page"
	show := func(req *request) error { return req.render("savedpage", nil) }
	p.page("GET "+path, members, show)
	p.upload(path, members, source.MaxReply+maxFormBytes, func(req *request) error {
		stay := parity.Stay{Date: decodeField[chrono.Date](req, "stayDate"), Occupancy: req.number("occupancy")}
		// The script sends the file's own time, to the second, unless the user has typed another.
		savedAt := cmp.Or(decodeField[chrono.Instant](req, "modifiedAt"), parseField(req, "savedAt", func(text string) (chrono.Instant, error) {
			at, err := time.ParseInLocation(dateTimeLayout, text, req.zone())
			if err != nil {
				return 0, fmt.Errorf("%.40q is not a date and a time", text)
			}
			return chrono.InstantOf(at), nil
		}))
		if req.fieldError != nil {
			return req.fieldError
		}
		page, header, err := req.r.FormFile("page")
		if err != nil {
			return fault.Field("page", "choose the page that you saved")
		}
		defer page.Close()
		leave, err := p.Memory.Reserve(req.ctx, header.Size*memoryPerPageByte)
		if err != nil {
			return err
		}
		defer leave()
		run, err := schedules.UploadPage(req.ctx, req.Actor, req.Hotel.ID, page, stay, savedAt)
		if err != nil {
			return err
		}
		return req.redirect("/checks/" + run.ID.String())
	}, show)
}
