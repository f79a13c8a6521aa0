package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"
	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/fault"
)

const problemType = "application/problem+json"

// Problem is an error as RFC 9457 has it.
type Problem struct { //nolint:errname // the standard's word, and the schema's name
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Detail string       `json:"detail" doc:"The cause, in words."`
	Errors []FieldError `json:"errors,omitzero"`
}

// FieldError is one input that is wrong.
type FieldError struct {
	Location string `json:"location" example:"readings[2].currency"`
	Message  string `json:"message"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return problemType }

func newProblem(status int, detail string) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: detail}
}

// A body with thousands of faults gets the first few.
const maxFieldErrors = 10

// huma takes its settings only from variables of its own.
func init() {
	validation.MsgUnexpectedProperty = "is not a known field"
	validation.MsgExpectedRequiredProperty = "%s: is required"
	huma.NewError = problemFromHuma
}

// problemFromHuma gives huma's own refusals our shape, with the cause in the detail and no echo of the input.
func problemFromHuma(status int, detail string, causes ...error) huma.StatusError {
	problem := newProblem(status, detail)

	var sentences []string
	for _, cause := range causes[:min(len(causes), maxFieldErrors)] {
		refusal, ok := errors.AsType[*huma.ErrorDetail](cause)
		if !ok {
			continue
		}
		// huma keeps only the words of a decoder's error, so that is all there is to know it by.
		if refusal.Message == errTooManyValues.Error() {
			return newProblem(http.StatusRequestEntityTooLarge, refusal.Message)
		}

		f := faultOf(refusal)
		if f.Field != "" {
			problem.Errors = append(problem.Errors, FieldError{Location: f.Field, Message: f.Message})
		}
		sentences = append(sentences, f.Error())
	}

	if len(sentences) > 0 {
		problem.Detail = strings.Join(sentences, "; ")
	}
	return problem
}

var (
	requestPart = regexp.MustCompile(`^(body|query|path)\.?`)
	fieldFirst  = regexp.MustCompile(`^([\w.\[\]]+): (.+)`)
)

// faultOf names a field as the operations do. huma places a missing field, and any that the decoder
// refused, at the object around it, so those are named by the start of the message.
func faultOf(e *huma.ErrorDetail) fault.Error {
	f := fault.Error{Field: requestPart.ReplaceAllString(e.Location, ""), Message: e.Message}
	if parts := fieldFirst.FindStringSubmatch(f.Message); parts != nil {
		f.Field = strings.TrimPrefix(f.Field+"."+parts[1], ".")
		f.Message = parts[2]
	}

	// An unknown field's name is the caller's own text, of any length.
	f.Field = fmt.Sprintf("%.*s", fault.MaxName, f.Field)
	return f
}

func (a *API) problemOf(ctx context.Context, err error) *Problem {
	f := fault.Public(ctx, a.log, err)
	p := newProblem(int(f.Kind), f.Error())
	if f.Field != "" {
		p.Errors = []FieldError{{Location: f.Field, Message: f.Message}}
	}
	return p
}

func writeProblem(w http.ResponseWriter, p *Problem) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.MarshalWrite(w, p) // fails only if the caller has gone
}
