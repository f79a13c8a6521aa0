package portal

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

// importPages is the same for a hotel and, where a request has none, for the group.
type importPages struct {
	service *importer.Service
}

// Import adds the upload of spreadsheets, their links and their history.
func (p *Portal) Import(service *importer.Service) {
	pages := importPages{service: service}
	for _, path := range []string{"/import", "/hotels/{hotel}/import"} {
		p.page("GET "+path, viewers, pages.show)
		p.page("POST "+path, members, pages.upload)

		p.form(path+"/correct", members, pages.correct, pages.show)
		p.form(path+"/discard", members, pages.discard, pages.show)
		p.form(path+"/undo", members, pages.undo, pages.show)

		p.form(path+"/links", members, pages.addLink, pages.show)
		p.form(path+"/links/read", members, pages.readLink, pages.show)
		p.form(path+"/links/preview", members, pages.previewLink, pages.show)
		p.form(path+"/links/remove", members, pages.removeLink, pages.show)
	}
	p.form("/import/hotels", members, pages.createHotels, pages.show)
}

func (req *request) importHotel() ident.ID {
	if req.Hotel == nil {
		return 0
	}
	return req.Hotel.ID
}

// ImportPath is the hotel's import page, or else the group's.
func (req *request) ImportPath() string {
	if req.Hotel == nil {
		return "/import"
	}
	return req.At("/import")
}

// UploadPath is an upload's page, or one of its forms.
func (req *request) UploadPath(form string, id ident.ID) string {
	return req.ImportPath() + form + "?upload=" + id.String()
}

// show is an upload's page with ?upload=, a past import's with ?import=, and otherwise the page to start from.
func (pages importPages) show(req *request) error {
	switch {
	case req.Query("upload") != "":
		return pages.showUpload(req)
	case req.Query("import") != "":
		return pages.showPastImport(req)
	default:
		return pages.showStart(req)
	}
}

type importPage struct {
	PriceList  bool // is what she came to bring
	Unfinished []importer.Upload
	Links      []importer.Link
	Reading    bool // a link is being read
	History    store.List[importer.PastImport]
}

func (pages importPages) showStart(req *request) (err error) {
	const importsOnPage = 20

	page := importPage{PriceList: req.Query("directSource") == parity.PriceList.String()}
	if req.Actor.Require(account.Member) == nil {
		if page.Unfinished, err = pages.service.Unfinished(req.ctx, req.Actor, req.importHotel()); err != nil {
			return err
		}
	}
	if page.Links, err = pages.service.Links(req.ctx, req.Actor, req.importHotel()); err != nil {
		return err
	}
	page.Reading = slices.ContainsFunc(page.Links, func(link importer.Link) bool {
		return link.NextAt <= req.portal.Now()
	})

	page.History, err = pages.service.History(req.ctx, req.Actor, req.importHotel(), req.listPage(importsOnPage))
	if err != nil {
		return err
	}
	return req.render("import", page)
}

// upload does without the frame's reading of forms, whose temporary files would outlive a crash.
// Sent twice, it makes two previews and imports nothing.
func (pages importPages) upload(req *request) error {
	u, err := pages.receiveUpload(req)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = fault.New(fault.TooLarge, "what was sent is larger than the limit of %d MiB", sheet.MaxBytes>>20)
	}

	if req.refusal = asRefusal(err); req.refusal != nil {
		return pages.showStart(req)
	}
	if err != nil {
		return err
	}
	return req.redirect(req.UploadPath("", u.ID))
}

func (pages importPages) receiveUpload(req *request) (importer.Upload, error) {
	if req.r.ContentLength > importer.MaxRequestBytes {
		return importer.Upload{}, &http.MaxBytesError{Limit: importer.MaxRequestBytes}
	}
	req.r.Body = http.MaxBytesReader(req.w, req.r.Body, importer.MaxRequestBytes)
	req.r.PostForm = url.Values{}

	spool, err := importer.NewSpool()
	if err != nil {
		return importer.Upload{}, err
	}
	defer spool.Close()

	// Any other kind of form brings no files, which Upload refuses.
	if form, err := req.r.MultipartReader(); err == nil {
		if err := spool.AddForm(form, req.r.PostForm); err != nil {
			return importer.Upload{}, err
		}
	}
	if req.text("directSource") == parity.PriceList.String() {
		for i := range spool.Files {
			spool.Files[i].Choices.DirectSource = parity.PriceList
		}
	}
	return pages.service.Upload(req.ctx, req.Actor, req.importHotel(), spool.Files)
}

// showUpload is its preview, then its progress, then its result.
func (pages importPages) showUpload(req *request) error {
	u, err := pages.service.Get(req.ctx, req.Actor, ident.Parse(req.Query("upload")))
	if err != nil {
		return err
	}
	if u.Hotel != req.importHotel() {
		return fault.Missing("upload")
	}

	if u.State == importer.Previewed {
		return showPreview(req, u)
	}
	if u.State == importer.Imported && u.Outcome.ID != 0 {
		past, err := pages.service.PastImport(req.ctx, req.Actor, u.Outcome.ID)
		if err == nil && past.UndoneAt != 0 {
			return req.redirect(req.ImportPath() + "?import=" + past.ID.String())
		}
	}
	return req.render("imported", u)
}

func (pages importPages) discard(req *request) error {
	id := ident.Parse(req.Query("upload"))
	discarded, err := pages.service.Discard(req.ctx, req.Actor, id)
	if err != nil {
		return err
	}

	if !discarded {
		return req.redirectWithNotice(req.UploadPath("", id),
			"Nothing was discarded: this upload has already been imported. Undo takes its prices back.")
	}
	return req.redirectWithNotice(req.ImportPath(), "The upload is discarded.")
}

type pastImportPage struct {
	importer.PastImport
	HotelsOf []hotel.Hotel
}

// UndoneNames names the hotels for which the import is undone.
func (p pastImportPage) UndoneNames() []string {
	var names []string
	for _, h := range p.HotelsOf {
		if slices.Contains(p.UndoneFor, h.ID) {
			names = append(names, h.Name)
		}
	}
	return names
}

func (pages importPages) showPastImport(req *request) error {
	past, err := pages.service.PastImport(req.ctx, req.actorOfImportPage(), ident.Parse(req.Query("import")))
	if err != nil {
		return err
	}

	actor := req.Actor
	actor.Limited, actor.Hotels = true, past.Hotels
	hotels, err := req.portal.Hotels.All(req.ctx, actor)
	if err != nil {
		return err
	}
	return req.render("pastimport", pastImportPage{PastImport: past, HotelsOf: hotels})
}

func (pages importPages) undo(req *request) error {
	result, err := pages.service.Undo(req.ctx, req.actorOfImportPage(), ident.Parse(req.Query("import")))
	if err != nil {
		return err
	}
	return req.redirectWithNotice(req.ImportPath(),
		"The import is undone, and what is left was compared again: %s closed and %d opened.",
		prose.Count(result.Closed, "finding"), result.Opened)
}

// actorOfImportPage keeps a hotel's page to that hotel's part of an import.
func (req *request) actorOfImportPage() account.Actor {
	actor := req.Actor
	if req.Hotel != nil {
		actor.Limited, actor.Hotels = true, []ident.ID{req.Hotel.ID}
	}
	return actor
}
