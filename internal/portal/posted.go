package portal

import (
	"encoding"
	"fmt"
	"io"
	"mime/multipart"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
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

func (req *request) postedIDs(name string) []ident.ID {
	var ids []ident.ID
	for _, text := range req.r.PostForm[name] {
		ids = append(ids, ident.Parse(text))
	}
	return ids
}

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

// dateTimeLayout is how a datetime-local input spells its value.
const dateTimeLayout = "2006-01-02T15:04"

// localTime reads a date and a time in the hotel's time zone, or else in UTC.
func (req *request) localTime(name string) chrono.Instant {
	return parseField(req, name, func(text string) (chrono.Instant, error) {
		at, err := time.ParseInLocation(dateTimeLayout, text, req.zone())
		if err != nil || at.Unix() <= 0 {
			return 0, fmt.Errorf("%.40q is not a date and a time, such as 2027-03-10T06:15", text)
		}
		return chrono.InstantOf(at), nil
	})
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
