package api_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"image/png"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Format     string
	Enum       []any
	Required   []string
	Properties map[string]*schema
	Items      *schema
}

type operation struct {
	method, path string
	OperationID  string
	Parameters   []struct {
		Name, In string
		Required bool
	}
	RequestBody struct {
		Content map[string]struct{ Schema *schema }
	}
}

// world is an account with one of everything, and the means to make a sound call of each operation on it.
type world struct {
	*servertest.Hotel
	operations []operation // deletions last
	schemas    map[string]*schema
	ids        map[string]string // by the part of a path before {id}
	values     map[string]any    // by the name of a field or parameter
}

func newWorld(t *testing.T, h *servertest.Hotel) *world {
	w := &world{
		Hotel:  h,
		ids:    map[string]string{"hotels": h.ID.String(), "users": h.Actor.User.String()},
		values: soundValues(t, h),
	}
	w.readDocument(t)

	w.addImports()
	w.openFinding()
	w.ids["deliveries"] = h.Settled()[0].ID.String()

	for _, id := range []string{"setSource", "linkSource", "confirmFinding", "setExchangeRates"} {
		h.OK(w.call(w.named(id), true))
	}
	w.ids["recipients"] = w.create("addRecipient")
	w.ids["tokens"] = w.create("createToken")
	w.ids["regions"] = w.create("createRegion")
	w.ids["check-runs"] = w.create("checkNow")

	input := map[string]any{"name": "Tickets", "kind": "webhook", "url": w.values["url"], "paused": true}
	w.ids["destinations"] = servertest.Call[api.Destination](h.Account, "POST", "/destinations", input).ID.String()

	method, target, _ := w.call(w.named("listConfirmations"), false)
	confirmation := servertest.Call[store.List[confirm.Confirmation]](h.Account, method, target, nil).Items[0]
	w.ids["confirmations"] = confirmation.ID.String()
	w.ids["screenshots"] = confirmation.Screenshots[0].String()
	return w
}

// readDocument takes the operations and schemas from the served OpenAPI document.
func (w *world) readDocument(t *testing.T) {
	var document struct {
		Paths      map[string]map[string]operation
		Components struct{ Schemas map[string]*schema }
	}
	reply := exchange(t, w.Server.URL, "GET /developers/openapi.json HTTP/1.1\r\nHost: test\r\n\r\n")
	servertest.Must(t, json.Unmarshal(reply.body, &document))

	w.schemas = document.Components.Schemas
	for route, methods := range document.Paths {
		for method, op := range methods {
			op.method, op.path = strings.ToUpper(method), strings.TrimPrefix(route, api.Prefix)
			w.operations = append(w.operations, op)
		}
	}

	order := []string{http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost, http.MethodDelete}
	slices.SortFunc(w.operations, func(a, b operation) int {
		return cmp.Or(slices.Index(order, a.method)-slices.Index(order, b.method), strings.Compare(b.path, a.path))
	})
}

// soundValues has a value that the server accepts for each field and parameter that is particular about it.
func soundValues(t *testing.T, h *servertest.Hotel) map[string]any {
	var picture bytes.Buffer
	servertest.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))

	values := map[string]any{
		"provider":    "serpapi",
		"credentials": map[string]any{"apiKey": sandbox.Key},
		"reference":   map[string]any{"id": "1"},
		"rates":       map[string]any{"CZK": "25"},

		"currency":   "EUR",
		"timezone":   "UTC",
		"country":    "DE",
		"email":      "new-" + h.Server.DB.NewID().String() + "@hotel.example",
		"webhookUrl": h.Server.Receiver.URL + "/other",
		"hotelIds":   h.ID,

		"channel":    "booking",
		"source":     "seller_page",
		"board":      "breakfast",
		"priceMinor": 18000,

		"directPriceMinor": 20000,
		"directLink":       "https://hotel.example",
		"otaPriceMinor":    18000,
		"otaCurrency":      "EUR",
		"otaLink":          "https://booking.example",
		"screenshots":      picture.Bytes(),
	}

	for _, name := range []string{"date", "stayDate", "from", "to", "until", "followUp"} {
		values[name] = (h.Today + 30).String()
	}
	for _, name := range []string{"readAt", "savedAt", "since"} {
		values[name] = h.Server.Now().String()
	}
	return values
}

// create calls an operation with its required fields, and returns the id of what it made.
func (w *world) create(operationID string) string {
	type created struct {
		ID string `json:"id"`
	}
	method, target, body := w.call(w.named(operationID), false)
	return servertest.Call[created](w.Account, method, target, body).ID
}

// addImports makes an import, and a link to the same file.
func (w *world) addImports() {
	const file = "Date,Direct,Booking.com\n2031-03-20,200,200\n"
	path := "/file-" + w.ID.String()
	w.Server.Receiver.Answer(path, func(reply http.ResponseWriter, _ *http.Request) {
		_, _ = reply.Write([]byte(file))
	})
	w.values["url"] = w.Server.Receiver.URL + path

	w.ids["imports"] = servertest.Call[importer.Outcome](w.Account, "POST", w.Path+"/imports", file).ID.String()
	link := api.NewImportLink{URL: w.Server.Receiver.URL + path}
	w.ids["import-links"] = servertest.Call[api.ImportLink](w.Account, "POST", w.Path+"/import-links", link).ID.String()
}

// openFinding makes later calls concern a new finding, of a seller of its own.
func (w *world) openFinding() {
	w.Check(w.Pair(parity.Channel("seller"+w.Server.DB.NewID().String()), 30, 20000, 18000)...)
	finding := w.Findings()[0]

	w.ids["findings"] = finding.ID.String()
	w.ids["cases"] = finding.Case.String()
	w.values["ids"] = finding.ID
}

func (w *world) named(id string) operation {
	return w.operations[slices.IndexFunc(w.operations, func(op operation) bool { return op.OperationID == id })]
}

// call is a sound call, with the required fields or with all.
func (w *world) call(op operation, all bool) (method, target, body string) {
	return op.method, w.target(op, "", ""), w.body(op, all, "", nil)
}

// target is a path and query in which one parameter, if named, has the given text.
func (w *world) target(op operation, name, text string) string {
	target, query := op.path, url.Values{}
	for _, p := range op.Parameters {
		value, _ := w.values[p.Name].(string)
		if p.Name == "id" {
			kind := strings.Split(op.path, "/")[1]
			if value = w.ids[kind]; value == "" {
				w.Server.T.Fatalf("newWorld needs to make one of %s", kind)
			}
		}
		if p.Name == name {
			value = text
		}

		if p.In == "path" {
			target = strings.Replace(target, "{"+p.Name+"}", url.PathEscape(value), 1)
		} else if p.Required || p.Name == name {
			query.Set(p.Name, value)
		}
	}
	return target + "?" + query.Encode()
}

// body is a body in which one field, if named as by fields, has the given value.
func (w *world) body(op operation, all bool, field string, value any) string {
	content, isJSON := op.RequestBody.Content["application/json"]
	if !isJSON {
		if op.RequestBody.Content == nil {
			return ""
		}
		return "Date,Direct,Booking.com\n" + (w.Today + 40).String() + ",200 EUR,180 EUR\n"
	}

	var build func(s *schema, at string) any
	build = func(s *schema, at string) any {
		s = w.resolve(s)
		known, isKnown := w.values[path.Base(at)]

		switch {
		case s.Items != nil:
			return []any{build(s.Items, at)}
		case s.Properties != nil:
			object := map[string]any{}
			for name, part := range s.Properties {
				isRequired := slices.Contains(s.Required, name) || name == "priceMinor" || name == "currency"
				leadsToField := strings.HasPrefix(field+"/", at+"/"+name+"/")
				if all || isRequired || leadsToField {
					object[name] = build(part, at+"/"+name)
				}
			}
			return object
		case at == field && s.Type == "object":
			return map[string]any{slices.Collect(maps.Keys(known.(map[string]any)))[0]: value}
		case at == field:
			return value
		case isKnown:
			return known
		case s.Enum != nil:
			return s.Enum[0]
		}
		return map[any]any{"string": "Double", "integer": 2, "number": 2, "boolean": true}[s.kind()]
	}

	text, err := json.Marshal(build(content.Schema, ""))
	servertest.Must(w.Server.T, err)
	return string(text)
}

// fields visits every field of a body that is neither a list nor has fields of its own, such as /readings/link.
func (w *world) fields(s *schema, at string, visit func(field string, s *schema)) {
	switch s = w.resolve(s); {
	case s.Items != nil:
		w.fields(s.Items, at, visit)
	case s.Properties == nil:
		visit(at, s)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		w.fields(s.Properties[name], at+"/"+name, visit)
	}
}

func (w *world) resolve(s *schema) *schema { return cmp.Or(w.schemas[path.Base(s.Ref)], s) }

// kind is a schema's type, leaving out null.
func (s *schema) kind() any {
	if types, ok := s.Type.([]any); ok {
		return types[0]
	}
	return s.Type
}
