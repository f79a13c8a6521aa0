package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/alert"
)

// describeEvents adds what the server sends to the document.
func (a *API) describeEvents() {
	g := a.group("Events", "Signed requests that the server sends to a hotel's webhook URL. /developers/webhooks is the manual.")
	a.huma.OpenAPI().Webhooks = map[string]*huma.PathItem{
		string(alert.DisparityOpened): g.event("disparityOpened", "A seller undercuts the hotel", schemaOf[alert.OpenedV3](a), schemaOf[alert.OpenedV1](a)),
		string(alert.DisparityClosed): g.event("disparityClosed", "A finding that was sent has closed", schemaOf[alert.ClosedV3](a), schemaOf[alert.ClosedV1](a)),
		string(alert.WebhookTest):     g.event("webhookTest", "An administrator asked for a test", schemaOf[alert.TestEvent](a)),
	}
}

func (g group) event(id, summary string, versions ...*huma.Schema) *huma.PathItem {
	body := &huma.Schema{OneOf: versions}
	if len(versions) == 1 {
		body = versions[0]
	}
	for _, version := range versions {
		g.allowNewFields(version)
	}
	header := func(name, description string) *huma.Param {
		return &huma.Param{Name: name, In: "header", Required: true, Description: description, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	return &huma.PathItem{Post: &huma.Operation{
		OperationID: id, Summary: summary, Tags: []string{g.tag},
		Security: []map[string][]string{{}}, // the signature stands in for a token
		Parameters: []*huma.Param{
			header("webhook-id", "The delivery's id, the same in every attempt."),
			header("webhook-timestamp", "When this attempt was signed, in Unix seconds."),
			header("webhook-signature", "v1, and then the base64 of an HMAC-SHA256, as Standard Webhooks has it."),
		},
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: body}}},
		Responses: map[string]*huma.Response{
			"2XX": {Description: "Delivered. The body is ignored."},
			"3XX": {Description: "Failed at once; redirects are not followed."},
			"4XX": {Description: "Failed at once."},
			"5XX": {Description: "Tried again, five times in all."},
		},
	}}
}

// allowNewFields keeps a receiver that validates events working when they gain a field.
func (a *API) allowNewFields(schema *huma.Schema) {
	if schema.Ref != "" {
		schema = a.huma.OpenAPI().Components.Schemas.SchemaFromRef(schema.Ref)
		schema.AdditionalProperties = true
	}
	for _, property := range schema.Properties {
		a.allowNewFields(property)
	}
}
