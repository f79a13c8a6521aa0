package portal

import (
	"maps"
	"slices"
	"strconv"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/sheet"
)

// previewPage shows one of an upload's files, with the form that corrects it.
type previewPage struct {
	importer.Upload
	Position int
	File     *importer.FileOutcome
	Ready    bool   // no file has a problem
	SettleIn string // where the form settles this file's

	Currencies []string // that the file was read in
	ReadAt     string   // in force

	HotelPicks  []pick
	ColumnPicks []pick
	Questions   []string // the columns and names that were not understood
	Sheets      []option
	Directs     []option
	Encodings   []option

	MissingHotels []string
	NewHotel      hotel.Details // what the missing ones are proposed to be like
}

// settledIn is the label of the form's field for each option that a refusal may ask for.
var settledIn = map[sheet.Option]string{
	sheet.OptionDirect:       "Your own prices",
	sheet.OptionCurrency:     "Currency",
	sheet.OptionDateOrder:    "Dates",
	sheet.OptionYear:         "Year",
	sheet.OptionDecimalMark:  "Decimal mark",
	sheet.OptionSheet:        "Sheet",
	sheet.OptionColumns:      "Columns",
	sheet.OptionPricePer:     "Prices are for",
	sheet.OptionDirectSource: "Your prices are from",
	"encoding":               "Encoding",
	importer.OptionMatch:     "Hotels",
}

func showPreview(req *request, u importer.Upload) error {
	position, err := strconv.Atoi(req.Query("file"))
	if err != nil || position < 0 || position >= len(u.Files) {
		position = max(0, u.Outcome.FirstRefused())
	}

	file := u.Outcome.Files[position]
	page := previewPage{
		Upload:      u,
		Position:    position,
		File:        file,
		Ready:       u.Outcome.FirstRefused() < 0,
		Currencies:  currenciesOf(file),
		ColumnPicks: columnPicks(file.Tables),
		Questions:   notUnderstood(file.Tables),
		Directs:     directOptions(file),
		Encodings:   encodingOptions(file.InForce.Encoding),
	}
	if file.Problem != nil {
		page.SettleIn = settledIn[file.Problem.Option]
	}
	if at := file.InForce.ReadAt; at != 0 {
		page.ReadAt = at.Time().In(req.zone()).Format(dateTimeLayout)
	}
	if len(file.Sheets) > 1 {
		page.Sheets = namedOptions(file.Sheets...)
	}

	if err := page.addHotels(req); err != nil {
		return err
	}
	return req.render("preview", page)
}

func (page *previewPage) addHotels(req *request) error {
	file := page.File
	if req.Hotel != nil {
		if len(file.Hotels) > 1 || file.Problem != nil && file.Problem.Option == importer.OptionMatch {
			page.HotelPicks = hotelPicks(file.Hotels, []hotel.Hotel{*req.Hotel})
		}
		return nil
	}

	hotels, err := req.portal.Hotels.All(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	page.HotelPicks = hotelPicks(file.Hotels, hotels)

	if !req.Actor.Limited {
		page.MissingHotels = page.Outcome.MissingHotels()
	}
	if len(hotels) > 0 {
		page.NewHotel = hotels[0].Details
	}
	return nil
}

func currenciesOf(file *importer.FileOutcome) []string {
	var codes []string
	for _, table := range file.Tables {
		for _, currency := range table.Currencies {
			codes = append(codes, string(currency))
		}
	}

	slices.Sort(codes)
	return slices.Compact(codes)
}

// correct imports only what the user has seen: a change is previewed first, whichever button was pressed.
func (pages importPages) correct(req *request) error {
	id := ident.Parse(req.Query("upload"))
	file, _ := strconv.Atoi(req.Query("file")) // the first, unless given

	said, err := postedChoices(req)
	if err != nil {
		return err
	}
	changed, err := pages.service.Correct(req.ctx, req.Actor, id, file, said)
	if err != nil {
		return err
	}

	preview := req.UploadPath("", id) + "&file=" + strconv.Itoa(file)
	switch {
	case changed && req.ticked("start"):
		return req.redirectWithNotice(preview,
			"Nothing is imported yet, because you changed how the file is read. Check this preview, then press Import.")
	case changed:
		return req.redirectWithNotice(preview, "The preview is updated. Nothing is imported yet.")
	case !req.ticked("start"):
		return req.redirect(preview)
	}

	if err := pages.service.Start(req.ctx, req.Actor, id); err != nil {
		return err
	}
	return req.redirect(req.UploadPath("", id))
}

func postedChoices(req *request) (importer.Choices, error) {
	fields := maps.Clone(req.r.PostForm)
	delete(fields, "readAt") // it has no zone, unlike the API's

	// A pick that is as it was shown is no correction.
	for _, list := range []string{"columns", "match"} {
		fields[list] = slices.DeleteFunc(slices.Clone(fields[list]), func(pair string) bool {
			return pair == "" || slices.Contains(fields["shown"], pair)
		})
	}

	said, err := importer.ParseChoices(fields)
	if err != nil {
		return said, err
	}

	said.Forget = req.ticked("forget")
	said.ReadAt = req.localTime("readAt")
	return said, req.fieldError
}

func (pages importPages) createHotels(req *request) error {
	id := ident.Parse(req.Query("upload"))
	currency := decodeField[money.Currency](req, "hotelCurrency")
	if req.fieldError != nil {
		return req.fieldError
	}

	created, err := pages.service.CreateMissingHotels(req.ctx, req.Actor, id, currency, req.text("timezone"))
	if err != nil {
		return err
	}
	return req.redirectWithNotice(req.UploadPath("", id),
		"Created %s. Nothing is imported yet.", prose.Count(created, "hotel"))
}
