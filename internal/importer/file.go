package importer

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// Limits on one import, beside those on each file.
const (
	MaxFiles = 900

	// MaxRequestBytes has room for a form around a file of the largest size.
	MaxRequestBytes = sheet.MaxBytes + 1<<20
)

// File is a spreadsheet that is not in memory yet.
type File struct {
	Name    string                        `json:"name"`
	Size    int64                         `json:"size"`
	Choices Choices                       `json:"choices"`
	Open    func() (io.ReadCloser, error) `json:"-"`
}

// checkFiles also makes their names fit to show.
func checkFiles(files []File) error {
	if len(files) == 0 {
		return fault.Field("file", "choose a CSV, TSV or XLSX file")
	}
	if len(files) > MaxFiles {
		return errTooManyFiles
	}

	for i := range files {
		files[i].Name = printableName(files[i].Name)
	}
	return nil
}

var errTooManyFiles = fault.New(fault.TooLarge, "an import may have at most %d files", MaxFiles)

// printableName keeps the end of a long name, which has the day and the kind of file.
func printableName(name string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(name, unicode.IsControl), " "))
	return string(letters[max(0, len(letters)-fault.MaxName):])
}

// memoryToRead estimates what the files take: the prices of them all are kept, but one workbook is open at a time.
func memoryToRead(files []File) (int64, error) {
	const (
		perByte           = 20
		perByteOfWorkbook = 600
	)

	var prices, workbook int64
	for _, file := range files {
		prices += file.Size * perByte

		start, err := file.firstBytes()
		if err != nil {
			return 0, err
		}
		if grid.IsWorkbook(start) {
			workbook = max(workbook, file.Size*perByteOfWorkbook)
		}
	}
	return prices + workbook, nil
}

func (f File) firstBytes() (string, error) {
	source, err := f.Open()
	if err != nil {
		return "", fmt.Errorf("opening %s: %w", f.Name, err)
	}
	defer source.Close()

	start, err := io.ReadAll(io.LimitReader(source, 8))
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", f.Name, err)
	}
	return string(start), nil
}

func (f File) load() (sheet.File, error) {
	source, err := f.Open()
	if err != nil {
		return sheet.File{}, fmt.Errorf("opening %s: %w", f.Name, err)
	}
	defer source.Close()

	file, err := sheet.LoadSized(f.Name, source, f.Size)
	if err != nil {
		return sheet.File{}, err
	}
	err = file.Unpack()
	return file, err
}
