package grid

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Limits on the parts of a workbook that are held in memory.
const (
	maxSharedText = 256 << 20
	maxSmallPart  = 32 << 20
)

var errUnpacked = fault.New(fault.TooLarge, "a workbook may unpack to at most 1 GiB, of which 256 MiB of text and 32 MiB of styles; split it, or save it as CSV")

// workbook is what the sheets of an XLSX file share. They are read here rather than by excelize, whose
// stream of rows takes nine times as long and drops the number formats, where dates and currencies are.
type workbook struct {
	parts    map[string]*zip.File
	shared   []string
	formats  []numberFormat // by style
	from1904 bool
}

func openWorkbook(content string) ([]Sheet, error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, damaged(err)
	}
	w, unpacked := &workbook{parts: map[string]*zip.File{}}, uint64(0)
	for _, part := range archive.File { // archive/zip holds each part to the size that it declares
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		if unpacked += min(part.UncompressedSize64, MaxUnpacked+1); unpacked > MaxUnpacked {
			return nil, errUnpacked
		}
	}
	if w.parts["xl/workbook.xml"] == nil {
		return nil, fault.New(fault.Invalid, "this is not an XLSX workbook; save it as .xlsx or as CSV")
	}
	sheets, err := w.sheets()
	return sheets, damaged(err)
}

func (w *workbook) sheets() ([]Sheet, error) {
	var index struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := errors.Join(decodePart(w.parts["xl/workbook.xml"], &index), decodePart(w.parts["xl/_rels/workbook.xml.rels"], &links))
	if err != nil {
		return nil, err
	}
	if len(index.Sheets) > MaxSheets {
		return nil, fault.New(fault.TooLarge, "a workbook may have at most 1,000 sheets")
	}
	w.from1904 = index.Properties.From1904
	byID, byType := map[string]*zip.File{}, map[string]*zip.File{}
	for _, link := range links.All {
		name, absolute := strings.CutPrefix(strings.ToLower(link.Target), "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		byID[link.ID], byType[path.Base(link.Type)] = w.parts[name], w.parts[name]
	}
	if err := errors.Join(w.readFormats(byType["styles"]), w.readShared(byType["sharedStrings"])); err != nil {
		return nil, err
	}
	sheets, taken := make([]Sheet, len(index.Sheets)), map[*zip.File]bool{}
	for i, entry := range index.Sheets {
		part := byID[entry.Link]
		if part == nil || taken[part] {
			return nil, errors.New("a sheet is missing")
		}
		taken[part] = true
		sheets[i] = Sheet{Name: entry.Name, Hidden: entry.State != "" && entry.State != "visible", Size: int64(part.UncompressedSize64),
			open: func() scanner { return &sheetScanner{workbook: w, tags: newTags(part)} }}
	}
	return sheets, nil
}

// decodePart leaves into as it is for a part that is not there.
func decodePart[T any](part *zip.File, into *T) error {
	if part == nil {
		return nil
	}
	if part.UncompressedSize64 > maxSmallPart {
		return errUnpacked
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return xml.NewDecoder(content).Decode(into)
}

func (w *workbook) readShared(part *zip.File) error {
	if part == nil {
		return nil
	}
	if part.UncompressedSize64 > maxSharedText {
		return errUnpacked
	}
	t := newTags(part)
	for t.next() {
		if t.name == "si" {
			text, _ := t.textWithin("si")
			w.shared = append(w.shared, strings.Clone(text))
		}
	}
	return t.failure()
}

// damaged words a failure to unpack or parse.
func damaged(err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	return fault.New(fault.Invalid, "the workbook is damaged or incomplete (%.100q); save it again", err.Error())
}
