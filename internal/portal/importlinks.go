package portal

import (
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
)

func (pages importPages) addLink(req *request) error {
	given := importer.NewLink{
		URL:        req.text("url"),
		PriceList:  req.text("holds") == "price_list",
		EveryHours: req.number("everyHours"),
	}
	if req.fieldError != nil {
		return req.fieldError
	}

	if _, err := pages.service.AddLink(req.ctx, req.Actor, req.importHotel(), given); err != nil {
		return err
	}
	return req.redirectWithNotice(req.ImportPath(), "The link is saved. Its first read is under way.")
}

func (pages importPages) readLink(req *request) error {
	if err := pages.service.ReadLinkNow(req.ctx, req.Actor, ident.Parse(req.Query("link"))); err != nil {
		return err
	}
	return req.redirect(req.ImportPath())
}

func (pages importPages) previewLink(req *request) error {
	u, err := pages.service.PreviewLink(req.ctx, req.Actor, ident.Parse(req.Query("link")))
	if err != nil {
		return err
	}
	return req.redirect(req.UploadPath("", u.ID))
}

func (pages importPages) removeLink(req *request) error {
	if err := pages.service.RemoveLink(req.ctx, req.Actor, ident.Parse(req.Query("link"))); err != nil {
		return err
	}
	return req.redirectWithNotice(req.ImportPath(), "The link is removed. The prices that it brought stay.")
}
