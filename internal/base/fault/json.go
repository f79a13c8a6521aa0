package fault

import (
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// FromJSON words a decoding error for whoever sent the JSON. Other errors pass through.
func FromJSON(err error) error {
	if f, ok := errors.AsType[*Error](err); ok {
		return f
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return New(Malformed, "not valid JSON at byte %d: %v", syntax.ByteOffset, syntax.Err)
	}

	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}

	field := fieldPath(mismatch.JSONPointer)
	isBadNumber := errors.Is(err, strconv.ErrSyntax) || errors.Is(err, strconv.ErrRange)
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return Field(field, "is not a known field")
	case mismatch.Err != nil && !isBadNumber:
		return Field(field, "%v", mismatch.Err) // one of our own types has said what is wrong
	default:
		return Field(field, "must be %s", jsonKind(mismatch.GoType))
	}
}

// fieldPath writes /readings/2/currency as readings[2].currency.
func fieldPath(pointer jsontext.Pointer) string {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
		} else {
			path.WriteString("." + token[:min(len(token), MaxName)])
		}
	}
	return strings.ToValidUTF8(strings.TrimPrefix(path.String(), "."), "")
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Struct, reflect.Map:
		return "a JSON object"
	case reflect.Slice:
		return "a list"
	default:
		return "a whole number within its limits"
	}
}
