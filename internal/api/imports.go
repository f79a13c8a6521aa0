package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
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

// importFields are an import's parameters, each in the query or in the form.
var importFields = []struct{ name, kind, doc string }{
	{"dryRun", huma.TypeBoolean, "Only say how the files would be read."},
	{"name", huma.TypeString, "The name of a file that is the whole body. It may name the hotel."},
	{"match", huma.TypeArray, "NAME=HOTEL: the id or name of the hotel that a name in the file stands for, or skip."},
	{"direct", huma.TypeString, "The hotel's own column, by heading or letter, or its name among the channels."},
	{"columns", huma.TypeArray, "COLUMN=ROLE, by heading or letter."},
	{"currency", huma.TypeString, "Of prices whose cell, row and heading name none."},
	{"dateOrder", huma.TypeString, "day-first or month-first."},
	{"year", huma.TypeInteger, "Of the first date that has none."},
	{"decimalMark", huma.TypeString, "point or comma."},
	{"guests", huma.TypeInteger, "Where no column says."},
	{"readAt", huma.TypeString, "When all the prices were read, in RFC 3339."},
	{"timeZone", huma.TypeString, "Of the file's times, if not the hotel's."},
	{"directSource", huma.TypeString, "booking_engine or google, where no column says."},
	{"sellerSource", huma.TypeString, "seller_page or google, where no column says."},
	{"sheet", huma.TypeString, "The only sheet to read."},
	{"encoding", huma.TypeString, "Of a text file that is not Unicode, such as windows-1250."},
	{"remember", huma.TypeBoolean, "Use these options for later files of the same layout."},
	{"forget", huma.TypeBoolean, "Use none of the options that are remembered for the layout."},
}

// Imports adds the routes that take spreadsheets.
func (a *API) Imports(service *importer.Service) {
	g := a.group("Imports", "Spreadsheets in, findings out.")
	type reply = struct{ Body importer.Outcome }
	ofHotel := g.importOperation(route{pattern: "POST /hotels/{id}/imports", id: "importFile", summary: "Import a hotel's spreadsheets"})
	register(g, ofHotel, func(ctx context.Context, actor account.Actor, in *struct {
		ByID
		Streamed
	}) (*reply, error) {
		if in.ID == 0 {
			return nil, fault.Missing("hotel")
		}
		outcome, err := in.importTo(ctx, service, actor, in.ID)
		return &reply{outcome}, err
	})
	ofGroup := g.importOperation(route{pattern: "POST /imports", id: "importFiles", summary: "Import spreadsheets, matching their hotels by name"})
	register(g, ofGroup, func(ctx context.Context, actor account.Actor, in *Streamed) (*reply, error) {
		outcome, err := in.importTo(ctx, service, actor, 0)
		return &reply{outcome}, err
	})
	describeImport(a.huma.OpenAPI().Paths[ofHotel.Path].Post)
	describeImport(a.huma.OpenAPI().Paths[ofGroup.Path].Post)
}

func (g group) importOperation(r route) huma.Operation {
	op := g.operation(r)
	op.Description = "CSV, TSV or XLSX, up to 128 MiB in all: one file as the body, or several in a form, whose other fields may be any of the parameters. " +
		"A refusal stores nothing. The reply comes once everything is stored. Repeating a file is harmless."
	op.Errors = append(op.Errors, http.StatusUnprocessableEntity)
	op.SkipValidateParams = true // importTo checks them, together with the form's
	return op
}

func describeImport(op *huma.Operation) {
	file := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	form := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"file": {Type: huma.TypeArray, Items: file}}}
	for _, field := range importFields {
		schema := &huma.Schema{Type: field.kind}
		if field.kind == huma.TypeArray {
			schema.Items = &huma.Schema{Type: huma.TypeString}
		}
		op.Parameters = append(op.Parameters, &huma.Param{Name: field.name, In: "query", Description: field.doc, Schema: schema})
	}
	op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"text/csv": {Schema: file}, export.XLSX.ContentType(): {Schema: file}, "multipart/form-data": {Schema: form},
	}}
}

// importTo takes the body to disk first, so that a slow sender holds neither memory nor a turn to import.
func (s *Streamed) importTo(ctx context.Context, service *importer.Service, actor account.Actor, hotelID ident.ID) (none importer.Outcome, err error) {
	if s.request.ContentLength > importer.MaxRequestBytes {
		return none, &http.MaxBytesError{Limit: sheet.MaxBytes}
	}
	fields, err := url.ParseQuery(s.request.URL.RawQuery)
	if err != nil {
		return none, fault.New(fault.Malformed, "the query is not properly escaped")
	}
	receive := s.receiveBody
	if strings.HasPrefix(strings.ToLower(s.request.Header.Get("Content-Type")), "multipart/form-data") {
		receive = s.receiveForm
	}
	files, remove, err := receive(http.MaxBytesReader(s.w, s.request.Body, importer.MaxRequestBytes), fields)
	if remove != nil {
		defer remove() //nolint:errcheck // the files are temporary
	}
	if err != nil {
		return none, err
	}
	request, err := importRequest(hotelID, files, fields)
	if err != nil {
		return none, err
	}
	outcome, err := service.Import(ctx, actor, request)
	if problem, ok := errors.AsType[*sheet.Error](err); ok && len(problem.Choices) > 0 {
		err = fault.Field(string(problem.Option), "%v; settle it with %s=%s", problem, problem.Option, strings.Join(problem.Choices, " or "))
	}
	return outcome, err
}

func (s *Streamed) receiveBody(body io.Reader, fields url.Values) (files []importer.File, remove func() error, err error) {
	spool, err := os.CreateTemp("", "stayparity-import-")
	if err != nil {
		return nil, nil, err
	}
	file := importer.File{Name: fields.Get("name"), Open: func() (io.ReadCloser, error) { return os.Open(spool.Name()) }}
	file.Size, err = io.Copy(spool, body)
	if file.Size > 0 {
		files = append(files, file)
	}
	return files, func() error { return os.Remove(spool.Name()) }, cmp.Or(fault.FromBody(err), spool.Close())
}

// receiveForm adds the form's fields to those of the query.
func (s *Streamed) receiveForm(body io.Reader, fields url.Values) (files []importer.File, remove func() error, err error) {
	request := s.request.WithContext(s.request.Context())
	request.Body = io.NopCloser(body)
	if err := request.ParseMultipartForm(1 << 20); err != nil {
		_, tooLarge := errors.AsType[*http.MaxBytesError](err)
		if _, disk := errors.AsType[*os.PathError](err); tooLarge || disk || errors.Is(err, os.ErrDeadlineExceeded) {
			return nil, nil, err
		}
		return nil, nil, fault.New(fault.Malformed, "the form is not whole, or has more than 1,000 parts")
	}
	form := request.MultipartForm
	for name, values := range form.Value {
		fields[name] = append(fields[name], values...)
	}
	for _, name := range slices.Sorted(maps.Keys(form.File)) {
		files = append(files, importer.FormFiles(form.File[name])...)
	}
	return files, form.RemoveAll, nil
}

func importRequest(hotelID ident.ID, files []importer.File, fields url.Values) (importer.Request, error) {
	for name := range fields {
		if !slices.ContainsFunc(importFields, func(f struct{ name, kind, doc string }) bool { return f.name == name }) {
			return importer.Request{}, fault.New(fault.Invalid, "%.60q is not a parameter of an import", name)
		}
	}
	flag := func(name string, into *bool) (err error) {
		if *into, err = strconv.ParseBool(fields.Get(name)); err != nil && fields.Has(name) {
			return fault.Field(name, "must be true or false")
		}
		return nil
	}
	request := importer.Request{Hotel: hotelID, Files: files}
	choices, err := importer.ParseChoices(fields)
	err = cmp.Or(err, flag("dryRun", &request.DryRun), flag("remember", &request.Remember), flag("forget", &choices.Forget))
	for i := range files {
		files[i].Choices = choices
	}
	return request, err
}
