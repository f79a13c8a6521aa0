package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// partSize is what decides the memory and the time that excelize takes for one part of a workbook.
type partSize struct {
	// cells has one for each column up to a row's last, and one for each row, shared text, style or other element.
	cells int

	root           string // the name of its outermost element, which says what kind of part it is
	deepest        int
	mergedRanges   int // each is searched for every cell
	unnumberedRows int // each is moved past all the others

	// Where the measuring stands.
	depth      int
	inRows     bool
	lastColumn int
}

func (s *partSize) check() error {
	const (
		maxDepth          = 100
		maxUnnumberedRows = 20_000
		maxMergeSearches  = 2_000_000_000
	)

	switch {
	case s.cells > MaxSheetCells || s.deepest > maxDepth:
		return errWorkbookTooLarge
	case s.unnumberedRows > maxUnnumberedRows:
		return fault.New(fault.TooLarge, "a sheet may have at most 20,000 rows that its program did not number; "+
			"save it again from a spreadsheet program, or as CSV")
	case int64(s.mergedRanges)*int64(s.cells) > maxMergeSearches:
		return fault.New(fault.TooLarge, "a sheet has too many merged cells for its size; save it as CSV")
	default:
		return nil
	}
}

// measure stops as soon as the part is past a limit.
func measure(part *zip.File) (*partSize, error) {
	source, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer source.Close()

	content, err := io.ReadAll(source)
	if err != nil {
		return nil, err
	}

	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	size := &partSize{}
	for size.check() == nil {
		// Bad XML is for excelize to report, if it needs the part.
		token, _ := decoder.RawToken()
		switch token := token.(type) {
		case nil:
			return size, nil
		case xml.StartElement:
			size.count(token)
		case xml.EndElement:
			size.depth--
		}
	}
	return size, nil
}

func (s *partSize) count(element xml.StartElement) {
	if s.root == "" {
		s.root = element.Name.Local
	}
	s.depth++
	s.deepest = max(s.deepest, s.depth)

	switch name := element.Name.Local; {
	case name == "v" || name == "is" || name == "t" || name == "f":
		// These are what a cell holds.
	case name == "c" && s.inRows:
		column, _, _ := excelize.CellNameToCoordinates(referenceOf(element)) // a cell need not give its address
		column = max(column, s.lastColumn+1)
		s.cells += column - s.lastColumn
		s.lastColumn = column
	case name == "row":
		s.cells++
		s.inRows = true
		s.lastColumn = 0
		if referenceOf(element) == "" {
			s.unnumberedRows++
		}
	case name == "mergeCell":
		s.cells++
		s.mergedRanges++
	default:
		s.cells++
	}
}

// referenceOf is a cell's address or a row's number.
func referenceOf(element xml.StartElement) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "r" {
			return attribute.Value
		}
	}
	return ""
}
