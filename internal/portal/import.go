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
	show := func(v *visit) error {
		if v.Query("upload") != "" {
			return showUpload(v, service)
		}
		recent, err := service.Recent(v.ctx, v.Actor, v.importHotel())
		if err != nil {
			return err
		}
		return v.render("import", recent)
	}
	for _, path := range []string{"/import", "/hotels/{hotel}/import"} {
		p.page("GET "+path, members, show)
		p.upload(path, members, importer.MaxRequestBytes, func(v *visit) error {
			var files []importer.File
			if form := v.r.MultipartForm; form != nil {
				files = importer.FormFiles(form.File["file"])
			}
			u, err := service.Upload(v.ctx, v.Actor, v.importHotel(), files)
			if err != nil {
				return err
			}
			return v.redirect(v.UploadPath("", u.ID))
		}, show)
		p.form(path+"/correct", members, func(v *visit) error { return correctUpload(v, service) }, show)
		p.form(path+"/discard", members, func(v *visit) error {
			if err := service.Discard(v.ctx, v.Actor, ident.Parse(v.Query("upload"))); err != nil {
				return err
			}
			return v.done(v.ImportPath(), "The upload is discarded.")
		}, show)
	}
}

func (v *visit) importHotel() ident.ID {
	if v.Hotel == nil {
		return 0
	}
	return v.Hotel.ID
}

// ImportPath is the hotel's import page, or else the group's.
func (v *visit) ImportPath() string {
	if v.Hotel == nil {
		return "/import"
	}
	return v.At("/import")
}

// UploadPath is an upload's page, or one of its forms.
func (v *visit) UploadPath(form string, id ident.ID) string {
	return v.ImportPath() + form + "?upload=" + id.String()
}

func showUpload(v *visit, service *importer.Service) error {
	u, err := service.Get(v.ctx, v.Actor, ident.Parse(v.Query("upload")))
	switch {
	case err != nil:
		return err
	case u.Hotel != v.importHotel():
		return fault.Missing("upload")
	case u.State != importer.Previewed:
		return v.render("imported", u)
	}
	page, err := previewOf(v, u)
	if err != nil {
		return err
	}
	return v.render("preview", page)
}

const localTime = "2006-01-02T15:04"

// correctUpload imports only what the user has seen: a change is previewed first, whichever button was pressed.
func correctUpload(v *visit, service *importer.Service) error {
	id := ident.Parse(v.Query("upload"))
	file, _ := strconv.Atoi(v.Query("file")) // the first, unless given
	fields := maps.Clone(v.r.PostForm)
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
	said.Forget = v.ticked("forget")
	said.ReadAt = parsed(v, "readAt", func(text string) (chrono.Instant, error) {
		at, err := time.ParseInLocation(localTime, text, v.zone())
		if err != nil || at.Unix() <= 0 {
			return 0, fault.New(fault.Invalid, "must be a date and a time, such as 2027-03-10T06:15")
		}
		return chrono.InstantOf(at), nil
	})
	if v.mistake != nil {
		return v.mistake
	}
	changed, err := service.Correct(v.ctx, v.Actor, id, file, said)
	switch here := v.UploadPath("", id); {
	case err != nil:
		return err
	case changed || !v.ticked("start"):
		return v.done(here+"&file="+strconv.Itoa(file), "The preview is up to date.")
	}
	if err := service.Start(v.ctx, v.Actor, id); err != nil {
		return err
	}
	return v.redirect(v.UploadPath("", id))
}
