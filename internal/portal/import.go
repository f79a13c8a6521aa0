package portal

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
)

// Import adds the upload of spreadsheets, for a hotel and for a group. With ?upload= the page is that upload's:
// its preview, then its progress, then its result.
func (p *Portal) Import(service *importer.Service) {
	show := func(req *request) error {
		if req.Query("upload") != "" {
			return showUpload(req, service)
		}
		recent, err := service.Recent(req.ctx, req.Actor, req.importHotel())
		if err != nil {
			return err
		}
		return req.render("import", recent)
	}
	for _, path := range []string{"/import", "/hotels/{hotel}/import"} {
		p.page("GET "+path, members, show)
		p.upload(path, members, importer.MaxRequestBytes, func(req *request) error {
			var files []importer.File
			if form := req.r.MultipartForm; form != nil {
				files = importer.FormFiles(form.File["file"])
			}
			u, err := service.Upload(req.ctx, req.Actor, req.importHotel(), files)
			if err != nil {
				return err
			}
			return req.redirect(req.UploadPath("", u.ID))
		}, show)
		p.form(path+"/correct", members, func(req *request) error { return correctUpload(req, service) }, show)
		p.form(path+"/discard", members, func(req *request) error {
			if err := service.Discard(req.ctx, req.Actor, ident.Parse(req.Query("upload"))); err != nil {
				return err
			}
			return req.redirectWithNotice(req.ImportPath(), "The upload is discarded.")
		}, show)
	}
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

func showUpload(req *request, service *importer.Service) error {
	u, err := service.Get(req.ctx, req.Actor, ident.Parse(req.Query("upload")))
	switch {
	case err != nil:
		return err
	case u.Hotel != req.importHotel():
		return fault.Missing("upload")
	case u.State != importer.Previewed:
		return req.render("imported", u)
	}
	page, err := previewOf(req, u)
	if err != nil {
		return err
	}
	return req.render("preview", page)
}

const localTime = "2006-01-02T15:04"

// correctUpload imports only what the user has seen: a change is previewed first, whichever button was pressed.
func correctUpload(req *request, service *importer.Service) error {
	id := ident.Parse(req.Query("upload"))
	file, _ := strconv.Atoi(req.Query("file")) // the first, unless given
	fields := maps.Clone(req.r.PostForm)
	delete(fields, "readAt")
	for _, list := range []string{"columns", "match"} {
		if fields.Has(list) {
			fields[list] = slices.DeleteFunc(slices.Clone(fields[list]), func(pair string) bool { return pair == "" || slices.Contains(fields["shown"], pair) })
		}
	}
	said, err := importer.ParseChoices(fields)
	if err != nil {
		return err
	}
	said.Forget = req.ticked("forget")
	said.ReadAt = parseField(req, "readAt", func(text string) (chrono.Instant, error) {
		at, err := time.ParseInLocation(localTime, text, req.zone())
		if err != nil || at.Unix() <= 0 {
			return 0, fault.New(fault.Invalid, "must be a date and a time, such as 2027-03-10T06:15")
		}
		return chrono.InstantOf(at), nil
	})
	if req.fieldError != nil {
		return req.fieldError
	}
	changed, err := service.Correct(req.ctx, req.Actor, id, file, said)
	switch here := req.UploadPath("", id); {
	case err != nil:
		return err
	case changed || !req.ticked("start"):
		return req.redirectWithNotice(here+"&file="+strconv.Itoa(file), "The preview is up to date.")
	}
	if err := service.Start(req.ctx, req.Actor, id); err != nil {
		return err
	}
	return req.redirect(req.UploadPath("", id))
}
