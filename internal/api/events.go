package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/alert/payload"
)

// describeEvents adds what the server sends to the document.
func (a *API) describeEvents() {
	g := a.group("Events", "Signed requests that the server sends to webhooks. /developers/webhooks is the manual.")

	opened := []*huma.Schema{schemaOf[payload.OpenedV3](a), schemaOf[payload.OpenedV1](a)}
	closed := []*huma.Schema{schemaOf[payload.ClosedV3](a), schemaOf[payload.ClosedV1](a)}
	ofCase, test := schemaOf[payload.CaseEvent](a), schemaOf[payload.TestEvent](a)

	a.huma.OpenAPI().Webhooks = map[string]*huma.PathItem{
		string(payload.DisparityOpened): g.event("disparityOpened", "A seller undercuts the hotel", opened...),
		string(payload.DisparityClosed): g.event("disparityClosed", "A finding that was sent has closed", closed...),
		string(payload.CaseOpened):      g.event("caseOpened", "A case first meets a destination's rule", ofCase),
		string(payload.CaseWorsened):    g.event("caseWorsened", "A case's widest gap grew by five points", ofCase),
		string(payload.CaseClosed):      g.event("caseClosed", "A case's last finding has closed", ofCase),
		string(payload.WebhookTest):     g.event("webhookTest", "An administrator asked for a test", test),
	}
}

// event describes a webhook whose body has one of some versions.
func (g group) event(id, summary string, versions ...*huma.Schema) *huma.PathItem {
	for _, version := range versions {
		g.allowNewFields(version)
	}
	body := &huma.Schema{OneOf: versions}
	if len(versions) == 1 {
		body = versions[0]
	}

	return &huma.PathItem{Post: &huma.Operation{
		OperationID: id,
		Summary:     summary,
		Tags:        []string{g.tag},
		Security:    []map[string][]string{{}}, // the signature stands in for a token
		Parameters: []*huma.Param{
			eventHeader("webhook-id", "The delivery's id, the same in every attempt."),
			eventHeader("webhook-timestamp", "When this attempt was signed, in Unix seconds."),
			eventHeader("webhook-signature", "v1, and then the base64 of an HMAC-SHA256, as Standard Webhooks has it."),
		},
		RequestBody: &huma.RequestBody{
			Required: true,
			Content:  map[string]*huma.MediaType{"application/json": {Schema: body}},
		},
		Responses: map[string]*huma.Response{
			"2XX": {Description: "Delivered. The body is ignored."},
			"3XX": {Description: "Failed at once; redirects are not followed."},
			"429": {Description: "Failed at once, and caught up later, no sooner than Retry-After."},
			"4XX": {Description: "Failed at once."},
			"5XX": {Description: "Tried five times, and then caught up for three days."},
		},
	}}
}

func eventHeader(name, description string) *huma.Param {
	return &huma.Param{
		Name:        name,
		In:          "header",
		Required:    true,
		Description: description,
		Schema:      &huma.Schema{Type: huma.TypeString},
	}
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
