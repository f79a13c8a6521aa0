package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/fault"
)

const problemType = "application/problem+json"

// Problem is an error as RFC 9457 has it.
type Problem struct {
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

// huma's own refusals get the same shape, with the cause in the detail and without an echo of the input.
func init() {
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		p := newProblem(status, detail)
		var sentences []string
		for _, cause := range causes[:min(len(causes), maxFieldErrors)] {
			if e, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				location := strings.TrimPrefix(strings.TrimPrefix(e.Location, "body"), ".")
				if location != "" {
					p.Errors = append(p.Errors, FieldError{location, e.Message})
				}
				sentences = append(sentences, (&fault.Error{Field: location, Message: e.Message}).Error())
			}
		}
		if len(sentences) > 0 {
			p.Detail = strings.Join(sentences, "; ")
		}
		return p
	}
}

func (a *API) problemOf(ctx context.Context, err error) *Problem {
	f := fault.Public(ctx, a.log, err)
	p := newProblem(int(f.Kind), f.Error())
	if f.Field != "" {
		p.Errors = []FieldError{{f.Field, f.Message}}
	}
	return p
}

func writeProblem(w http.ResponseWriter, p *Problem) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.MarshalWrite(w, p) // the caller has gone
}
