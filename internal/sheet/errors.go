package sheet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Error is a place in a file that is wrong or can be read in several ways.
type Error struct {
	Sheet   string   `json:"sheet,omitzero"`
	Cell    string   `json:"cell,omitzero"`
	Message string   `json:"message"`
	Option  Option   `json:"option,omitzero" doc:"The option that settles it. With none, the file has to be corrected."`
	Choices []string `json:"choices,omitzero" doc:"Likely values of that option."`

	// otherSubject marks a table that is about something else, which is no fault beside one with prices.
	otherSubject bool
	competitors  bool // that subject is competing hotels
}

func (e *Error) Error() string {
	if place := Place(e.Sheet, e.Cell); place != "" {
		return place + ": " + e.Message
	}
	return e.Message
}

// Unwrap makes it a fault that users may read, whose field is the option.
func (e *Error) Unwrap() error {
	return &fault.Error{Kind: fault.Invalid, Field: string(e.Option), Message: e.Error()}
}

func (e *Error) settledBy(option Option, choices ...string) *Error {
	e.Option, e.Choices = option, choices
	return e
}

func (e *Error) aboutOtherSubject() *Error {
	e.otherSubject = true
	return e
}

func (e *Error) aboutCompetitors() *Error {
	e.competitors = true
	return e.aboutOtherSubject()
}

// otherSubjectIn is nil for any other error.
func otherSubjectIn(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok && e.otherSubject {
		return e
	}
	return nil
}

// Place words where a cell is. Either part may be empty.
func Place(sheet, cell string) string {
	var parts []string
	if sheet != "" {
		parts = append(parts, "sheet "+quote(sheet))
	}
	if cell != "" {
		parts = append(parts, "cell "+cell)
	}
	return strings.Join(parts, ", ")
}

// quote shows a file's text in a message: short, and with any control character spelt out.
func quote(text string) string { return fmt.Sprintf("%.60q", strings.Join(strings.Fields(text), " ")) }

// roleChoice is a value of the option Columns.
func roleChoice(column int, role vocab.Role) string { return grid.Letters(column) + "=" + string(role) }
