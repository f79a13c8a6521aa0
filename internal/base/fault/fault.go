// Package fault marks the errors that a user may read. Any other error is the operator's: it is logged,
// and the user learns only that something went wrong.
package fault

import (
	"errors"
	"fmt"
	"net/http"
)

// Kind says what sort of mistake it was. Its value is the HTTP status that reports it.
type Kind int

// The kinds of fault.
const (
	Malformed    Kind = http.StatusBadRequest
	Unauthorized Kind = http.StatusUnauthorized
	Forbidden    Kind = http.StatusForbidden
	NotFound     Kind = http.StatusNotFound
	TooSlow      Kind = http.StatusRequestTimeout
	TooLarge     Kind = http.StatusRequestEntityTooLarge
	Invalid      Kind = http.StatusUnprocessableEntity
	TooMany      Kind = http.StatusTooManyRequests
	Unavailable  Kind = http.StatusServiceUnavailable
	DiskFull     Kind = http.StatusInsufficientStorage
)

// Error is a refusal with a message that is safe to show.
type Error struct {
	Kind    Kind
	Field   string // the input at fault, such as readings[2].currency; may be empty
	Message string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New makes a fault that concerns no single field.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Field says that one input is invalid.
func Field(field, format string, args ...any) error {
	return &Error{Kind: Invalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Missing says that there is no such thing, which is also all that another account learns of it.
func Missing(thing string) error { return New(NotFound, "no such %s", thing) }

// InItem places a field's fault within an item of a list.
func InItem(list string, position int, err error) error {
	f, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}

	field := fmt.Sprintf("%s[%d]", list, position)
	if f.Field != "" {
		field += "." + f.Field
	}
	return &Error{Kind: f.Kind, Field: field, Message: f.Message}
}

// Is reports whether err is a fault of this kind.
func Is(err error, kind Kind) bool {
	f, ok := errors.AsType[*Error](err)
	return ok && f.Kind == kind
}
