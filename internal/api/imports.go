package api

import (
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

// importField is a parameter of an import, which may be in the query or in the form.
type importField struct{ name, kind, doc string }

var importFields = []importField{
	{"dryRun", huma.TypeBoolean, "Only say how the files would be read."},
	{"name", huma.TypeString, "The name of a file that is the whole body. It may name the hotel and the day."},
	{"match", huma.TypeArray, "NAME=HOTEL: the id or name of the hotel that a name in the file stands for, or skip."},
	{"direct", huma.TypeString, "The hotel's own column, by heading or letter, or its name among the channels."},
	{"columns", huma.TypeArray, "COLUMN=ROLE, by heading or letter."},
	{"currency", huma.TypeString, "Of prices whose cell, row and heading name none."},
	{"dateOrder", huma.TypeString, "day-first or month-first."},
	{"year", huma.TypeInteger, "Of the first date that has none."},
	{"decimalMark", huma.TypeString, "point or comma."},
	{"guests", huma.TypeInteger, "Where no column says."},
	{"nights", huma.TypeInteger, "The length of stay, where no column says."},
	{"pricePer", huma.TypeString, "night or stay: what the price of a longer stay is for."},
	{"readAt", huma.TypeString, "When all the prices were read, in RFC 3339."},
	{"timeZone", huma.TypeString, "Of the file's times, if not the hotel's."},
	{"directSource", huma.TypeString, "booking_engine, google or price_list, where no column says."},
	{"sellerSource", huma.TypeString, "seller_page or google, where no column says."},
	{"sheet", huma.TypeString, "The only sheet to read."},
	{"encoding", huma.TypeString, "Of a text file that is not Unicode, if not that of the hotel's country."},
	{"remember", huma.TypeBoolean, "Use these options for the hotel's later files of the same layout."},
	{"forget", huma.TypeBoolean, "Use none of the options that are remembered."},
}

type importReply struct{ Body importer.Outcome }

type hotelImport struct {
	ByID
	Streamed
}

// Imports adds the routes that take spreadsheets, and those of their history and of links.
func (a *API) Imports(service *importer.Service) {
	g := a.group("Imports", "Spreadsheets in, findings out.")

	ofHotel := g.importOperation(route{
		pattern: "POST /hotels/{id}/imports",
		id:      "importFile",
		summary: "Import a hotel's spreadsheets",
	})
	register(g, ofHotel, func(ctx context.Context, actor account.Actor, in *hotelImport) (*importReply, error) {
		if in.ID == 0 {
			return nil, fault.Missing("hotel")
		}
		return importBody(ctx, service, actor, in.ID, in.Streamed)
	})
	describeImport(a.huma.OpenAPI().Paths[ofHotel.Path].Post)

	ofGroup := g.importOperation(route{
		pattern: "POST /imports",
		id:      "importFiles",
		summary: "Import spreadsheets, matching their hotels by name",
	})
	register(g, ofGroup, func(ctx context.Context, actor account.Actor, in *Streamed) (*importReply, error) {
		return importBody(ctx, service, actor, 0, *in)
	})
	describeImport(a.huma.OpenAPI().Paths[ofGroup.Path].Post)

	addImportHistoryRoutes(g, service)
	addImportLinkRoutes(g, service)
}

func (g group) importOperation(r route) huma.Operation {
	op := g.operation(r)
	op.Description = "CSV, TSV or XLSX, up to 100 MiB in all: one file as the body, or several in a form, whose " +
		"other fields may be any of the parameters. A refusal stores nothing. " +
		"The reply comes once everything is stored. " +
		"Repeating an import changes nothing, unless other prices came in between."
	op.SkipValidateParams = true // importRequest checks them, together with the form's
	return op
}

func describeImport(op *huma.Operation) {
	for _, field := range importFields {
		schema := &huma.Schema{Type: field.kind}
		if field.kind == huma.TypeArray {
			schema.Items = &huma.Schema{Type: huma.TypeString}
		}
		op.Parameters = append(op.Parameters,
			&huma.Param{Name: field.name, In: "query", Description: field.doc, Schema: schema})
	}

	file := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	form := &huma.Schema{
		Type:       huma.TypeObject,
		Properties: map[string]*huma.Schema{"file": {Type: huma.TypeArray, Items: file}},
	}
	op.RequestBody = &huma.RequestBody{
		Required: true,
		Content: map[string]*huma.MediaType{
			"text/csv":                {Schema: file},
			export.XLSX.ContentType(): {Schema: file},
			"multipart/form-data":     {Schema: form},
		},
	}
}

func importBody(
	ctx context.Context, service *importer.Service, actor account.Actor, hotelID ident.ID, in Streamed,
) (*importReply, error) {
	if in.request.ContentLength > importer.MaxRequestBytes {
		return nil, &http.MaxBytesError{Limit: sheet.MaxBytes}
	}
	fields, err := url.ParseQuery(in.request.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.Malformed, "the query is not properly escaped")
	}

	spool, err := importer.NewSpool()
	if err != nil {
		return nil, err
	}
	defer spool.Close()

	body := http.MaxBytesReader(in.w, in.request.Body, importer.MaxRequestBytes)
	if err := receiveFiles(spool, body, in.request.Header.Get("Content-Type"), fields); err != nil {
		return nil, err
	}
	request, err := importRequest(hotelID, spool.Files, fields)
	if err != nil {
		return nil, err
	}

	outcome, err := service.Import(ctx, actor, request)
	if problem, ok := errors.AsType[*sheet.Error](err); ok && len(problem.Choices) > 0 {
		choices := strings.Join(problem.Choices, " or ")
		return nil, fault.Field(string(problem.Option), "%v; settle it with %s=%s", problem, problem.Option, choices)
	}
	return &importReply{Body: outcome}, err
}

// receiveFiles takes a form of files, or else the body as one file. A form's other fields join those of the query.
func receiveFiles(spool *importer.Spool, body io.Reader, contentType string, fields url.Values) error {
	mediaType, parameters, _ := mime.ParseMediaType(contentType) // a file may come with any type, or none
	if mediaType == "multipart/form-data" {
		return spool.AddForm(multipart.NewReader(body, parameters["boundary"]), fields)
	}
	return spool.Add(fields.Get("name"), body)
}

func importRequest(hotelID ident.ID, files []importer.File, fields url.Values) (importer.Request, error) {
	flags := map[string]bool{}
	for name := range fields {
		at := slices.IndexFunc(importFields, func(field importField) bool { return field.name == name })
		if at < 0 {
			return importer.Request{}, fault.New(fault.Invalid, "%.60q is not a parameter of an import", name)
		}
		if importFields[at].kind != huma.TypeBoolean {
			continue
		}

		on, err := strconv.ParseBool(fields.Get(name))
		if err != nil {
			return importer.Request{}, fault.Field(name, "must be true or false")
		}
		flags[name] = on
	}

	choices, err := importer.ParseChoices(fields)
	if err != nil {
		return importer.Request{}, err
	}
	choices.Forget = flags["forget"]
	for i := range files {
		files[i].Choices = choices
	}
	return importer.Request{Hotel: hotelID, Files: files, DryRun: flags["dryRun"], Remember: flags["remember"]}, nil
}
