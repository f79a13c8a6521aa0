package alert

import (
	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// Event is what a delivery tells of.
type Event string

// The events.
const (
	DisparityOpened Event = "disparity.opened"
	DisparityClosed Event = "disparity.closed"
	WebhookTest     Event = "webhook.test"
)

// HotelRef names the hotel that an event is about.
type HotelRef struct {
	ID   ident.ID `json:"id"`
	Name string   `json:"name"`
}

// Disparity is what both payload versions say of a finding.
type Disparity struct {
	ID          ident.ID `json:"id" doc:"The delivery's id, equal to the webhook-id header."`
	DisparityID ident.ID `json:"disparityId" doc:"The finding's id."`
	Hotel       HotelRef `json:"hotel"`
	finding.Summary
	DetectedAt chrono.Instant `json:"detectedAt" doc:"When the check that opened the finding ended."`
}

// Confidence is version 1's word for trust.
type Confidence string

// The confidences.
const (
	Sweep     Confidence = "sweep"
	Confirmed Confidence = "confirmed"
)

// BodyV1 is a finding in payload version 1.
type BodyV1 struct {
	Version hotel.PayloadVersion `json:"version" enum:"1"`
	Disparity
	Confidence Confidence `json:"confidence" enum:"sweep,confirmed" doc:"confirmed if read on the seller's own page for the same room and terms."`
}

// FindingKind says what was compared.
type FindingKind string

// The kinds of finding.
const (
	RateDisparity FindingKind = "rate_disparity"
	LowestPrice   FindingKind = "lowest_price"
)

// Reason says why an event comes later than its finding.
type Reason string

// NowOverThreshold is the only reason.
const NowOverThreshold Reason = "now_over_threshold"

// BodyV3 is a finding in payload version 3.
type BodyV3 struct {
	Version hotel.PayloadVersion `json:"version" enum:"3"`
	Disparity
	CaseID      ident.ID         `json:"caseId" doc:"Shared by the seller's open findings with a like gap."`
	Trust       parity.Trust     `json:"trust" doc:"Always confirmed, unless the rule opts in to less."`
	FindingKind FindingKind      `json:"findingKind" enum:"rate_disparity,lowest_price" doc:"rate_disparity if confirmed; otherwise lowest_price."`
	Evidence    finding.Evidence `json:"evidence"`
}

// Closing says how a finding ended.
type Closing struct {
	Event       Event          `json:"event" enum:"disparity.closed"`
	CloseReason parity.Status  `json:"closeReason" enum:"fixed,not_reproduced,lapsed,expired,dismissed"`
	ClosedAt    chrono.Instant `json:"closedAt"`
}

// The bodies of the events.
type (
	OpenedV3 struct {
		Event Event `json:"event" enum:"disparity.opened"`
		BodyV3
		Reason Reason `json:"reason,omitzero" enum:"now_over_threshold" doc:"Present if an earlier check left the finding open under the thresholds."`
	}
	OpenedV1 struct {
		Event Event `json:"event" enum:"disparity.opened"`
		BodyV1
	}
	ClosedV3 struct {
		Closing
		BodyV3
	}
	ClosedV1 struct {
		Closing
		BodyV1
	}
	TestEvent struct {
		Event   Event                `json:"event" enum:"webhook.test"`
		Version hotel.PayloadVersion `json:"version" enum:"1,3"`
		ID      ident.ID             `json:"id"`
		Hotel   HotelRef             `json:"hotel"`
	}
)

// message is all that a body is built from.
type message struct {
	id      ident.ID
	event   Event
	version hotel.PayloadVersion
	hotel   HotelRef
	finding *finding.Finding // nil for a test
}

func (m message) body() ([]byte, error) {
	if m.event == WebhookTest {
		return json.Marshal(&TestEvent{WebhookTest, m.version, m.id, m.hotel})
	}
	f := m.finding
	closing := Closing{DisparityClosed, f.Status, f.ClosedAt}
	switch {
	case m.version == hotel.Version1 && m.event == DisparityOpened:
		return json.Marshal(&OpenedV1{DisparityOpened, m.v1()})
	case m.version == hotel.Version1:
		return json.Marshal(&ClosedV1{closing, m.v1()})
	case m.event == DisparityClosed:
		return json.Marshal(&ClosedV3{closing, m.v3()})
	}
	opened := OpenedV3{Event: DisparityOpened, BodyV3: m.v3()}
	if f.WasUnder {
		opened.Reason = NowOverThreshold
	}
	return json.Marshal(&opened)
}

func (m message) disparity() Disparity {
	return Disparity{m.id, m.finding.ID, m.hotel, m.finding.Summary(), m.finding.DetectedAt}
}

func (m message) v1() BodyV1 {
	body := BodyV1{hotel.Version1, m.disparity(), Sweep}
	if m.finding.Latest.Trust == parity.Confirmed {
		body.Confidence = Confirmed
	}
	return body
}

func (m message) v3() BodyV3 {
	f := m.finding
	body := BodyV3{hotel.Version3, m.disparity(), f.Case, f.Latest.Trust, LowestPrice, f.Evidence()}
	if body.Trust == parity.Confirmed {
		body.FindingKind = RateDisparity
	}
	return body
}
