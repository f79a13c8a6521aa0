package sheet

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Error is a place in a file that is wrong or has several readings.
type Error struct {
	Sheet   string   `json:"sheet,omitzero"`
	Cell    string   `json:"cell,omitzero"`
	Message string   `json:"message"`
	Option  Option   `json:"option,omitzero" doc:"The option that settles it. With none, the file has to be corrected."`
	Choices []string `json:"choices,omitzero" doc:"Likely values of that option."`

	// otherSubject marks a sheet that is about something else, which is no fault beside one with prices.
	otherSubject bool
}

func (p *Error) Error() string {
	if place := Place(p.Sheet, p.Cell); place != "" {
		return place + ": " + p.Message
	}
	return p.Message
}

// Unwrap makes it a fault that users may read, whose field is the option.
func (p *Error) Unwrap() error {
	return &fault.Error{Kind: fault.Invalid, Field: string(p.Option), Message: p.Error()}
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

func (t *table) problem(cell, format string, args ...any) *Error {
	return &Error{Sheet: t.sheet.Name, Cell: cell, Message: fmt.Sprintf(format, args...)}
}

func (p *Error) settledBy(option Option, choices ...string) *Error {
	p.Option, p.Choices = option, choices
	return p
}
