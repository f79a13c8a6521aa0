package portal

import (
	"encoding"
	"fmt"
	"io"
	"mime/multipart"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// A form's fields are named as in the API, so that an operation's fault finds its field. The readers in this
// file give zero for an empty field, and keep the first error in req.fieldError.

func (req *request) text(name string) string { return strings.TrimSpace(req.r.PostForm.Get(name)) }

func (req *request) ticked(name string) bool { return req.r.PostForm.Has(name) }

func parseField[T any](req *request, name string, parse func(string) (T, error)) T {
	text := req.text(name)
	if text == "" {
		var zero T
		return zero
	}

	value, err := parse(text)
	if err != nil && req.fieldError == nil {
		req.fieldError = fault.Field(name, "%v", err)
	}
	return value
}

// unmarshalerOf is a pointer to a T that can read text into it.
type unmarshalerOf[T any] interface {
	*T
	encoding.TextUnmarshaler
}

// decodeField reads a date, a channel, a currency or an enumeration.
func decodeField[T any, P unmarshalerOf[T]](req *request, name string) T {
	return parseField(req, name, func(text string) (T, error) {
		var value T
		err := P(&value).UnmarshalText([]byte(text))
		return value, err
	})
}

func (req *request) postedID(name string) ident.ID { return ident.Parse(req.text(name)) }

func (req *request) number(name string) int {
	return parseField(req, name, func(text string) (int, error) {
		number, err := strconv.Atoi(text)
		if err != nil {
			return 0, fmt.Errorf("%.40q is not a whole number", text)
		}
		return number, nil
	})
}

func (req *request) percent(name string) money.Percent {
	return parseField(req, name, typedPercent)
}

func (req *request) amount(name string, in money.Currency) money.Minor {
	return parseField(req, name, func(text string) (money.Minor, error) { return typedAmount(text, in) })
}

// files reads the files that were chosen in a field.
func (req *request) files(name string) ([][]byte, error) {
	if req.r.MultipartForm == nil {
		return nil, nil
	}

	var contents [][]byte
	for _, header := range req.r.MultipartForm.File[name] {
		content, err := readUploadedFile(header)
		if err != nil {
			return nil, fmt.Errorf("reading an uploaded file: %w", err)
		}
		contents = append(contents, content)
	}
	return contents, nil
}

func readUploadedFile(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()

	return io.ReadAll(file)
}
