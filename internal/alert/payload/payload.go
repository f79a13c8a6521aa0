// Package payload is the bodies of webhooks, as receivers know them. The types are frozen: a field may be
// added, but none is renamed, removed or given another meaning. They share nothing with the rules' types or
// the API's, so that those can change without breaking a receiver.
package payload

import "github.com/stayparity/stayparity/internal/base/ident"

// Event is what a delivery tells of.
type Event string

// The events.
const (
	DisparityOpened Event = "disparity.opened"
	DisparityClosed Event = "disparity.closed"
	CaseOpened      Event = "case.opened"
	CaseWorsened    Event = "case.worsened"
	CaseClosed      Event = "case.closed"
	WebhookTest     Event = "webhook.test"
)

// Subject names the hotel or the destination that an event is about.
type Subject struct {
	ID   ident.ID `json:"id"`
	Name string   `json:"name"`
}

// TestEvent is the body of webhook.test.
type TestEvent struct {
	Event       Event    `json:"event" enum:"webhook.test"`
	Version     int      `json:"version" enum:"1,3"`
	ID          ident.ID `json:"id"`
	Hotel       Subject  `json:"hotel,omitzero" doc:"If a hotel's webhook URL is tested."`
	Destination Subject  `json:"destination,omitzero" doc:"If a destination is tested."`
}
