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
	p.link(hotelSettings, menuLink{Label: "Check log", Path: checkLogPath})
	p.page("GET /hotels/{hotel}"+checkLogPath, members, func(v *visit) error {
		log, err := schedules.Log(v.ctx, v.Actor, schedule.LogFilter{Hotel: v.Hotel.ID, OnlyFailed: v.Query("status") == "failed"}, v.pageOf(25))
		if err != nil {
			return err
		}
		return v.render("checklog", log)
	})
	p.page("GET /checks/{check}", members, func(v *visit) error {
		run, err := schedules.Run(v.ctx, v.Actor, v.id("check"))
		if err == nil {
			err = v.about(run.Hotel)
		}
		if err != nil {
			return err
		}
		return v.render("check", struct {
			schedule.CheckRun
			Night, Finding string
		}{run, v.nightPath(run.Stay), localPath(v.Query("finding"), "")})
	})
}

func (v *visit) nightPath(stay parity.Stay) string {
	return v.At(fmt.Sprintf("/calendar/%s/%d", stay.Date, stay.Occupancy))
}

func (p *Portal) checkNow(schedules *schedule.Service) {
	refused := func(v *visit, back string) error {
		sources, err := schedules.Feeds.Hotel(v.ctx, v.Actor, v.Hotel.ID)
		if err != nil {
			return err
		}
		page := struct {
			Back, Why string
			Readable  bool
		}{back, v.refusal.Message, sources.Google != nil || sources.Engine != nil}
		if v.refusal.Field == "stayDate" {
			page.Why = "the night " + page.Why
		}
		status := int(v.refusal.Kind)
		v.refusal = nil // the page says it, with what to do
		return v.renderAs(status, "nocheck", page)
	}
	findingPath := func(v *visit) string { return "/findings/" + v.id("finding").String() }
	p.form("/findings/{finding}/check", members, func(v *visit) error {
		run, err := schedules.CheckFinding(v.ctx, v.Actor, v.id("finding"))
		if err != nil {
			return err
		}
		return v.redirect("/checks/" + run.ID.String() + "?finding=" + url.QueryEscape(findingPath(v)))
	}, func(v *visit) error {
		f, err := schedules.Monitor.Findings.Get(v.ctx, v.Actor, v.id("finding"))
		if err == nil {
			err = v.about(f.Hotel)
		}
		if err != nil {
			return err
		}
		return refused(v, findingPath(v))
	})
	p.form(nightPattern+"/check", members, func(v *visit) error {
		stay, err := v.stay()
		if err != nil {
			return err
		}
		run, err := schedules.CheckNow(v.ctx, v.Actor, v.Hotel.ID, stay)
		if err != nil {
			return err
		}
		return v.redirect("/checks/" + run.ID.String())
	}, func(v *visit) error {
		stay, err := v.stay()
		if err != nil {
			return err
		}
		return refused(v, v.nightPath(stay))
	})
}

func (p *Portal) savedPage(schedules *schedule.Service) {
	const path = "/hotels/{hotel}" + sourcesPath + "/saved-page"
	show := func(v *visit) error { return v.render("savedpage", nil) }
	p.page("GET "+path, members, show)
	p.upload(path, members, source.MaxReply+maxFormBytes, func(v *visit) error {
		stay := parity.Stay{Date: decoded[chrono.Date](v, "stayDate"), Occupancy: v.number("occupancy")}
		// The script sends the file's own time, to the second, unless the user has typed another.
		savedAt := cmp.Or(decoded[chrono.Instant](v, "modifiedAt"), parsed(v, "savedAt", func(text string) (chrono.Instant, error) {
			at, err := time.ParseInLocation(dateTimeLayout, text, v.zone())
			if err != nil {
				return 0, fmt.Errorf("%.40q is not a date and a time", text)
			}
			return chrono.InstantOf(at), nil
		}))
		if v.mistake != nil {
			return v.mistake
		}
		page, header, err := v.r.FormFile("page")
		if err != nil {
			return fault.Field("page", "choose the page that you saved")
		}
		defer page.Close()
		leave, err := p.Memory.Reserve(v.ctx, header.Size*memoryPerPageByte)
		if err != nil {
			return err
		}
		defer leave()
		run, err := schedules.UploadPage(v.ctx, v.Actor, v.Hotel.ID, page, stay, savedAt)
		if err != nil {
			return err
		}
		return v.redirect("/checks/" + run.ID.String())
	}, show)
}
