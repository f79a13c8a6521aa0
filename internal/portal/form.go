package portal

import (
	"encoding"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

const (
	maxFormBytes  = 1 << 20
	filesInMemory = 1 << 20
)

func (req *request) readForm(maxBytes int64) error {
	// Users are told the limit on files, without the room for the form's other fields.
	tooLarge := fault.New(fault.TooLarge, "what was sent is larger than the limit of %d MiB", max(maxBytes-maxFormBytes, maxFormBytes)>>20)
	if req.r.ContentLength > maxBytes {
		return tooLarge
	}
	req.r.Body = http.MaxBytesReader(req.w, req.r.Body, maxBytes)
	err := req.r.ParseForm()
	if err == nil {
		err = req.r.ParseMultipartForm(filesInMemory)
	}
	if _, cutOff := errors.AsType[*http.MaxBytesError](err); cutOff {
		return tooLarge
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return fault.New(fault.Malformed, "the form did not arrive whole")
	}
	return nil
}

// A form's fields are named as in the API, so that an operation's fault finds its field. The readers
// below give zero for an empty field, and keep the first mistake in req.mistake.

func (req *request) text(name string) string { return strings.TrimSpace(req.r.PostForm.Get(name)) }

func (req *request) ticked(name string) bool { return req.r.PostForm.Has(name) }

func parseField[T any](req *request, name string, parse func(string) (T, error)) (value T) {
	if req.text(name) == "" {
		return value
	}
	value, err := parse(req.text(name))
	if err != nil && req.fieldError == nil {
		req.fieldError = fault.Field(name, "%v", err)
	}
	return value
}

// decodeField reads a date, a channel, a currency or an enumeration.
func decodeField[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](req *request, name string) T {
	return parseField(req, name, func(text string) (value T, err error) {
		err = P(&value).UnmarshalText([]byte(text))
		return value, err
	})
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

// plainDecimal takes a decimal comma for a point, and drops spaces between thousands.
var plainDecimal = strings.NewReplacer(",", ".", " ", "", "\u00a0", "", "\u202f", "").Replace

func (req *request) percent(name string) money.Percent {
	return parseField(req, name, func(text string) (money.Percent, error) {
		return money.ParsePercent(plainDecimal(strings.TrimSuffix(text, "%")))
	})
}

// amount refuses 1,240 and 1.240, which could be a thousand times what they seem.
func (req *request) amount(name string, in money.Currency) money.Minor {
	return parseField(req, name, func(text string) (money.Minor, error) {
		if _, decimals, _ := strings.Cut(plainDecimal(text), "."); len(decimals) > in.Digits() {
			return 0, fmt.Errorf("%.40q is not clear; write it without a thousands separator, as %s", text, in.Decimal(1240*in.Unit()))
		}
		return in.Parse(plainDecimal(text))
	})
}

// files reads the files that were chosen in a field.
func (req *request) files(name string) (contents [][]byte, err error) {
	if req.r.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range req.r.MultipartForm.File[name] {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		contents = append(contents, content)
	}
	return contents, nil
}
