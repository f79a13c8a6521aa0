package store

import (
	"database/sql/driver"
	"encoding"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"
	"github.com/go-json-experiment/json"
)

// Encoded is a Go value that lives in one column: an argument to write it, a destination to read it.
type Encoded struct {
	encode func() (driver.Value, error)
	decode func([]byte) error
}

// Value implements driver.Valuer.
func (e Encoded) Value() (driver.Value, error) { return e.encode() }

// Scan implements sql.Scanner. NULL leaves the value as it is.
func (e Encoded) Scan(column any) error {
	switch column := column.(type) {
	case nil:
		return nil
	case string:
		return e.decode([]byte(column))
	case []byte:
		return e.decode(column)
	}
	return fmt.Errorf("cannot decode a column of type %T", column)
}

// JSON keeps a value in a TEXT column, where an operator can read it.
func JSON[T any](value *T) Encoded {
	return Encoded{
		encode: func() (driver.Value, error) {
			text, err := json.Marshal(value)
			return string(text), err
		},
		decode: func(text []byte) error { return json.Unmarshal(text, value) },
	}
}

var unpacker, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32}.DecMode()

// Packed keeps a value in a BYTEA column as CBOR, for the bulk of the data.
func Packed[T any](value *T) Encoded {
	return Encoded{
		encode: func() (driver.Value, error) { return cbor.Marshal(value) },
		decode: func(packed []byte) error { return unpacker.Unmarshal(packed, value) },
	}
}

// Named keeps an enumeration in a TEXT column by its name.
func Named(value interface {
	fmt.Stringer
	encoding.TextUnmarshaler
}) Encoded {
	return Encoded{encode: func() (driver.Value, error) { return value.String(), nil }, decode: value.UnmarshalText}
}
