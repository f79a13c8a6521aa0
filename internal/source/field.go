package source

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// HotelIDField is the field that holds a hotel's reference, at every provider.
const HotelIDField = "id"

// Values are the contents of fields, by name.
type Values map[string]string

// Field is one thing that a user fills in.
type Field struct {
	Name     string
	Label    string
	Help     string
	Secret   bool // never shown again
	Optional bool

	// Tidy, if set, refuses a wrong value and gives a right one the form to store.
	Tidy func(string) (string, error)
}

// Fields are a form.
type Fields []Field

// Clean gives the values to store, trimmed and without unknown names, or names the first wrong field.
func (fields Fields) Clean(typed Values) (Values, error) {
	clean := Values{}
	for _, field := range fields {
		value := strings.TrimSpace(typed[field.Name])
		if value == "" && field.Optional {
			continue
		}

		value, err := field.clean(value)
		if err != nil {
			return nil, err
		}
		clean[field.Name] = value
	}
	return clean, nil
}

func (f Field) clean(value string) (string, error) {
	if f.Tidy == nil || value == "" {
		return value, fault.CheckName(f.Name, value)
	}

	tidied, err := f.Tidy(value)
	if err != nil {
		return "", fault.Field(f.Name, "%v", err)
	}
	return tidied, fault.CheckName(f.Name, tidied)
}

// TidyNumber is a Field's Tidy for an id that is one whole number.
func TidyNumber(text string) (string, error) {
	if _, err := strconv.ParseUint(text, 10, 64); err != nil {
		return "", errors.New("must be a number")
	}
	return text, nil
}

var uuidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// TidyUUID is a Field's Tidy for an id that is a UUID. It also finds one inside a pasted address.
func TidyUUID(text string) (string, error) {
	id := uuidPattern.FindString(strings.ToLower(text))
	if id == "" {
		return "", errors.New("must hold an id of 36 characters, such as 3f2a9c10-5b7e-4d21-9a6c-0e8b7d4f1a22")
	}
	return id, nil
}
