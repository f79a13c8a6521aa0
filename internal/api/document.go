package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

func init() {
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true // the decoder would drop a webhookURL that the validator let through
}

func newDocument(version string) *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	describe[chrono.Date, dateSchema](schemas)
	describe[chrono.Instant, instantSchema](schemas)
	describe[money.Percent, percentSchema](schemas)
	describe[finding.Bookings, float64](schemas)
	describe[parity.Taxes, bool](schemas)
	describeEnum[parity.Source](schemas)
	describeEnum[parity.Placement](schemas)
	describeEnum[parity.Board](schemas)
	describeEnum[parity.Cancellation](schemas)
	describeEnum[parity.Audience](schemas)
	describeEnum[parity.Deal](schemas)
	describeEnum[parity.Trust](schemas)
	describeEnum[parity.Status](schemas)

	return &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title:   "StayParity",
			Version: version,
			License: &huma.License{Name: "MIT", Identifier: "MIT"},
			Description: "Hand in a hotel's prices and its sellers', and read where a seller undercuts it. " +
				"Replies and events may gain fields.",
		},
		Servers:  []*huma.Server{{URL: "/", Description: "The server that gave out this document."}},
		Security: []map[string][]string{{"token": {}}},
		Components: &huma.Components{
			Schemas: schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{
				"token": {Type: "http", Scheme: "bearer", Description: "An API token."},
			},
		},
	}
}

func (a *API) serveDocument() http.HandlerFunc {
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(a.huma.OpenAPI()) })
	return func(w http.ResponseWriter, r *http.Request) {
		text, err := document()
		if err != nil {
			writeProblem(w, a.problemOf(r.Context(), err))
			return
		}

		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(text) // fails only if the caller has gone
	}
}

// describe gives T the schema of As, so that the packages that define types need not know of huma.
func describe[T, As any](schemas huma.Registry) {
	schemas.RegisterTypeAlias(reflect.TypeFor[T](), reflect.TypeFor[As]())
}

type enumeration interface{ Names() []string }

func describeEnum[T enumeration](schemas huma.Registry) { describe[T, enumSchema[T]](schemas) }

type (
	dateSchema                struct{}
	instantSchema             struct{}
	percentSchema             struct{}
	enumSchema[T enumeration] struct{}
)

func (dateSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date"}
}

func (instantSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date-time"}
}

func (percentSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeNumber, Minimum: new(0.0), Maximum: new(100.0)}
}

func (enumSchema[T]) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	var value T
	for _, name := range value.Names() {
		schema.Enum = append(schema.Enum, name)
	}
	return schema
}

// schemaOf adds a type to the document and refers to it.
func schemaOf[T any](a *API) *huma.Schema {
	return a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}
