package api

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// Score counts stays by how the hotel stood against its cheapest seller.
type Score struct {
	Win         int            `json:"win" doc:"Stays on which the hotel is cheaper than every seller."`
	Meet        int            `json:"meet" doc:"Stays on which it is level with the cheapest seller."`
	Loss        int            `json:"loss" doc:"Stays on which a seller undercuts the hotel."`
	NotCompared int            `json:"notCompared" doc:"Stays with readings but no comparison."`
	ParityPct   *money.Percent `json:"parityPct,omitzero" doc:"Wins and meets, of the stays compared."`
}

func showScore(s report.Score) Score {
	return Score{Win: s.Win, Meet: s.Meet, Loss: s.Loss, NotCompared: s.NotCompared, ParityPct: s.ParityPct()}
}

// PeriodReport is the figures that a hotel's report and the group's share.
type PeriodReport struct {
	Score
	From             chrono.Date      `json:"from,omitzero"`
	To               chrono.Date      `json:"to,omitzero"`
	Formula          string           `json:"formula"`
	Before           *PeriodBefore    `json:"before,omitzero" doc:"The period before. Only with both from and to."`
	LossesBySeller   []StayCount      `json:"lossesBySeller" doc:"Each against the seller with the widest gap."`
	LossesByCause    []StayCount      `json:"lossesByCause" doc:"By the likely cause of the case, which is a guess."`
	TimeToFix        FixTime          `json:"timeToFix"`
	TimeToFixSellers []FixTime        `json:"timeToFixBySeller"`
	Estimate         []Money          `json:"estimatedCost,omitempty" doc:"A sum for each currency."`
	EstimateSellers  []SellerEstimate `json:"estimatedCostBySeller,omitempty"`
	EstimateFormula  string           `json:"estimateFormula,omitzero"`
}

// PeriodBefore is the headline figures of the period before a report's.
type PeriodBefore struct {
	Score
	From      chrono.Date `json:"from"`
	To        chrono.Date `json:"to"`
	TimeToFix FixTime     `json:"timeToFix"`
	Estimate  []Money     `json:"estimatedCost,omitempty"`
}

// StayCount is one bar of a breakdown. The largest comes first.
type StayCount struct {
	Key         string        `json:"key" doc:"The slug of a seller, a cause or a reason."`
	Label       string        `json:"label"`
	Stays       int           `json:"stays"`
	SharePct    money.Percent `json:"sharePct" doc:"Of the stays in this breakdown."`
	StaysBefore int           `json:"staysBefore,omitzero" doc:"In the period before."`
}

// FixTime is how long undercuts lasted until they were fixed.
type FixTime struct {
	Seller        parity.Channel `json:"ota,omitzero"`
	SellerName    string         `json:"otaName,omitzero"`
	Fixed         int            `json:"fixed" doc:"On the period's stays or, with no period, in the last days."`
	MedianMinutes int            `json:"medianMinutes" doc:"By the times of the readings."`
	MedianText    string         `json:"medianText,omitzero" example:"3 days"`
}

// SellerEstimate is what one seller's undercuts cost in a period.
type SellerEstimate struct {
	Seller     parity.Channel `json:"ota"`
	SellerName string         `json:"otaName"`
	Nights     int            `json:"nightCount"`
	Estimate   []Money        `json:"estimatedCost"`
}

func showPeriodReport(r *report.Report) PeriodReport {
	shown := PeriodReport{
		Score:            showScore(r.Score),
		From:             r.Period.From,
		To:               r.Period.To,
		Formula:          report.ParityFormula,
		LossesBySeller:   showEach(r.LossesBySeller, showStayCount),
		LossesByCause:    showEach(r.LossesByCause, showStayCount),
		TimeToFix:        showFixTime(&r.TimeToFix),
		TimeToFixSellers: showEach(r.TimeToFixBySeller, showFixTime),
		Estimate:         showEstimateSum(r.Estimate),
		EstimateSellers:  showEach(r.EstimateBySeller, showSellerEstimate),
	}
	if len(shown.Estimate) > 0 {
		shown.EstimateFormula = report.EstimateFormula
	}

	if before := r.Before; before != nil {
		shown.Before = &PeriodBefore{
			Score:     showScore(before.Score),
			From:      before.Period.From,
			To:        before.Period.To,
			TimeToFix: showFixTime(&before.TimeToFix),
			Estimate:  showEstimateSum(before.Estimate),
		}
	}
	return shown
}

func showStayCount(count *report.StayCount) StayCount { return StayCount(*count) }

func showFixTime(fix *report.FixTime) FixTime {
	shown := FixTime{
		Seller:        fix.Seller,
		Fixed:         fix.Fixed,
		MedianMinutes: fix.MedianMinutes,
		MedianText:    fix.MedianText(),
	}
	if fix.Seller != "" {
		shown.SellerName = fix.Seller.Name()
	}
	return shown
}

func showSellerEstimate(e *report.SellerEstimate) SellerEstimate {
	return SellerEstimate{
		Seller:     e.Seller,
		SellerName: e.Seller.Name(),
		Nights:     e.Nights,
		Estimate:   showEstimateSum(e.Estimate),
	}
}

// ParityReport is one hotel's report.
type ParityReport struct {
	PeriodReport
	Today          chrono.Date    `json:"today" doc:"At the hotel."`
	LastReadAt     chrono.Instant `json:"lastReadAt,omitzero"`
	Plan           *PlanCoverage  `json:"plan,omitzero" doc:"Only for a hotel that is read automatically."`
	NotComparedWhy []StayCount    `json:"notComparedByReason"`
	ByLeadTime     []LeadTime     `json:"byLeadTime" doc:"Of the stays that are still to come."`
	Trend          []TrendDay     `json:"trend" doc:"Oldest first. Days without recent readings are left out."`
}

// PlanCoverage is how many of the stays that the hotel's checks should cover were compared.
type PlanCoverage struct {
	Compared int `json:"compared"`
	Planned  int `json:"planned"`
}

// LeadTime is the stays that lie some days ahead.
type LeadTime struct {
	Label    string `json:"label" example:"4 to 7 days ahead"`
	FromDays int    `json:"fromDays"`
	Score
}

// TrendDay is the score of the stays that were coming at the end of one day.
type TrendDay struct {
	Date chrono.Date `json:"date"`
	Score
}

func showParityReport(r *report.HotelReport) ParityReport {
	showLeadTime := func(band *report.LeadTime) LeadTime {
		return LeadTime{Label: band.Label, FromDays: band.FromDays, Score: showScore(band.Score)}
	}
	showDay := func(day *report.TrendDay) TrendDay { return TrendDay{Date: day.Date, Score: showScore(day.Score)} }

	shown := ParityReport{
		PeriodReport:   showPeriodReport(&r.Report),
		Today:          r.Today,
		LastReadAt:     r.Hotel.ReadAt,
		NotComparedWhy: showEach(r.NotComparedWhy, showStayCount),
		ByLeadTime:     showEach(r.ByLeadTime, showLeadTime),
		Trend:          showEach(r.Trend, showDay),
	}
	if r.Plan.Planned > 0 {
		shown.Plan = new(PlanCoverage(r.Plan))
	}
	return shown
}

// HotelParity is one row of hotels side by side.
type HotelParity struct {
	hotel.Hotel
	Score
}

// SideBySide is a page of hotels with their scores.
type SideBySide struct {
	store.List[HotelParity]
	Total Score `json:"total" doc:"Of all the hotels, not only this page's."`
}

func showSideBySide(hotels report.SideBySide) SideBySide {
	show := func(row *report.HotelScore) HotelParity {
		return HotelParity{Hotel: row.Hotel, Score: showScore(row.Score)}
	}
	return SideBySide{List: store.MapList(hotels.List, show), Total: showScore(hotels.Total)}
}

// GroupReport is the report on several hotels.
type GroupReport struct {
	PeriodReport
	Hotels []ReportedHotel `json:"hotels" doc:"The highest estimate first, and then the lowest parity."`
}

// ReportedHotel is one hotel in the group's report.
type ReportedHotel struct {
	ID   ident.ID `json:"id"`
	Name string   `json:"name"`
	Score
	Before   *Score  `json:"before,omitzero"`
	Estimate []Money `json:"estimatedCost,omitempty"`
}

func showGroupReport(r *report.Report) GroupReport {
	showHotel := func(row *report.HotelScore) ReportedHotel {
		shown := ReportedHotel{
			ID:       row.ID,
			Name:     row.Name,
			Score:    showScore(row.Score),
			Estimate: showEstimateSum(row.Estimate),
		}
		if r.Before != nil {
			shown.Before = new(showScore(row.Before))
		}
		return shown
	}
	return GroupReport{PeriodReport: showPeriodReport(r), Hotels: showEach(r.Hotels, showHotel)}
}
