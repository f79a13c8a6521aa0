package payload

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// CaseEvent is the body of case.opened, case.worsened and case.closed.
type CaseEvent struct {
	Event      Event    `json:"event" enum:"case.opened,case.worsened,case.closed"`
	ID         ident.ID `json:"id" doc:"The delivery's id, equal to the webhook-id header."`
	CaseID     ident.ID `json:"caseId"`
	Hotel      Subject  `json:"hotel"`
	Seller     string   `json:"ota" example:"booking" doc:"The seller, as a lower-case slug."`
	SellerName string   `json:"otaName" example:"Booking.com"`
	Trust      string   `json:"trust" enum:"seen_once,seen_twice,confirmed" doc:"The highest of its findings."`

	FindingCount  int           `json:"findingCount" doc:"Those open; for case.closed, all that it had."`
	NightCount    int           `json:"nightCount" doc:"Their different arrival dates."`
	FirstStayDate chrono.Date   `json:"firstStayDate"`
	LastStayDate  chrono.Date   `json:"lastStayDate"`
	MinDeltaPct   money.Percent `json:"minDeltaPct"`
	MaxDeltaPct   money.Percent `json:"maxDeltaPct"`
	Widest        WidestGap     `json:"widest"`

	Cause       string `json:"cause,omitzero" doc:"A guess from the prices, as in the API. Not in case.closed."`
	CauseLabel  string `json:"causeLabel,omitzero" example:"Probably a promotion"`
	NextStep    string `json:"nextStep,omitzero"`
	CloseReason string `json:"closeReason,omitzero" enum:"fixed,not_reproduced,lapsed,expired,dismissed,withdrawn"`
	URL         string `json:"url" doc:"The case's page in the portal."`
}

// WidestGap is the finding of a case with the widest gap. Its prices are a night's, in the hotel's currency.
type WidestGap struct {
	DisparityID ident.ID    `json:"disparityId"`
	StayDate    chrono.Date `json:"stayDate"`
	Nights      int         `json:"nights"`
	Occupancy   int         `json:"occupancy"`
	Trust       string      `json:"trust" enum:"seen_once,seen_twice,confirmed"`
	Currency    string      `json:"currency"`
	DirectPrice int64       `json:"directPriceMinor"`
	SellerPrice int64       `json:"otaPriceMinor"`
	Delta       int64       `json:"deltaMinor"`
}
