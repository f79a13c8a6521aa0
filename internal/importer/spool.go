package importer

import (
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Spool holds files on disk while they arrive, so that a slow sender holds no memory.
type Spool struct {
	Files []File

	disk *os.File
	size int64
}

// NewSpool is empty. The caller closes it.
func NewSpool() (*Spool, error) {
	disk, err := os.CreateTemp("", "stayparity-import-")
	if err != nil {
		return nil, fmt.Errorf("making room for an import: %w", err)
	}

	// Where the system lets an open file be removed, a crash then leaves nothing behind.
	_ = os.Remove(disk.Name())
	return &Spool{disk: disk}, nil
}

// Close ends the files.
func (s *Spool) Close() {
	_ = s.disk.Close()
	_ = os.Remove(s.disk.Name())
}

// Add takes in a file. One with neither a name nor any content is what a form sends when none was chosen.
func (s *Spool) Add(name string, content io.Reader) error {
	start := s.size
	size, err := io.Copy(s.disk, content)
	s.size += size
	if err != nil {
		return fault.FromBody(err)
	}
	if size == 0 && name == "" {
		return nil
	}

	s.Files = append(s.Files, File{
		Name: name,
		Size: size,
		Open: func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(s.disk, start, size)), nil },
	})
	return nil
}

// AddForm takes in the files of a multipart form, and adds its other fields to fields.
func (s *Spool) AddForm(form *multipart.Reader, fields url.Values) error {
	const (
		maxParts      = 1000
		maxFieldBytes = 16 << 10
	)

	for range maxParts + 1 {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives a wrapped io.EOF
			return nil
		}
		if err != nil {
			return formError(err)
		}

		if part.FileName() != "" {
			if err := s.Add(part.FileName(), part); err != nil {
				return err
			}
			continue
		}

		value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes))
		if err != nil {
			return formError(err)
		}
		if part.FormName() != "file" || len(value) > 0 {
			fields.Add(part.FormName(), string(value))
		}
	}
	return fault.New(fault.Malformed, "the form has more than 1,000 parts")
}

func formError(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	return fault.New(fault.Malformed, "the form did not arrive whole")
}
