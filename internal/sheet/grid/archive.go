package grid

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Limits on a workbook. excelize holds a whole sheet in memory to tell its cells' formats, at up to 700 bytes a cell.
const (
	MaxSheets        = 1000
	MaxUnpacked      = 64 << 20 // of XML; pictures are left packed
	MaxSheetCells    = 600_000  // with the empty ones between others
	MaxWorkbookCells = 1_000_000
)

var errWorkbookTooLarge = fault.New(fault.TooLarge,
	"a workbook may have at most 600,000 cells on a sheet and 1,000,000 in all, and unpack to at most 64 MiB; "+
		"split it, or save it as CSV")

// prepareArchive holds a workbook to the limits before excelize loads any of it. It gives a copy that has only the
// XML parts, under the names where excelize looks for them.
func prepareArchive(content string) (*bytes.Buffer, error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}

	var prepared bytes.Buffer
	copied := zip.NewWriter(&prepared)
	var unpacked uint64
	var cells int
	for _, part := range archive.File {
		if ending := strings.ToLower(path.Ext(part.Name)); ending != ".xml" && ending != ".rels" {
			continue
		}

		// archive/zip holds each part to the size that it declares.
		if part.UncompressedSize64 > MaxUnpacked-unpacked {
			return nil, errWorkbookTooLarge
		}

		size, err := measure(part)
		if err != nil {
			return nil, fmt.Errorf("unpacking %s: %w", part.Name, err)
		}
		if err := size.check(); err != nil {
			return nil, err
		}

		names := namesOfPart(part.Name, size.root)
		unpacked += part.UncompressedSize64 * uint64(len(names))
		cells += size.cells
		if unpacked > MaxUnpacked || cells > MaxWorkbookCells {
			return nil, errWorkbookTooLarge
		}

		for _, name := range names {
			renamed := *part
			renamed.Name = name
			if err := copied.Copy(&renamed); err != nil {
				return nil, fmt.Errorf("copying %s: %w", part.Name, err)
			}
		}
	}
	return &prepared, copied.Close()
}

// namesOfPart lists the names by which a part may be asked for. A link to it may be percent-encoded or not, whatever
// its name is, or in lower case. excelize looks for the text and the styles in one place only.
func namesOfPart(name, root string) []string {
	switch root {
	case "sst":
		return []string{"xl/sharedStrings.xml"}
	case "styleSheet":
		return []string{"xl/styles.xml"}
	}

	name = strings.ReplaceAll(name, `\`, "/")
	names := []string{name}
	if root == "worksheet" {
		names = append(names, strings.ToLower(name))
	}
	if decoded, err := url.PathUnescape(name); err == nil {
		names = append(names, decoded, (&url.URL{Path: decoded}).EscapedPath())
	}
	slices.Sort(names)
	return slices.Compact(names)
}
