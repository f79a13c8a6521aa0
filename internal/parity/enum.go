package parity

import (
	"fmt"
	"slices"
	"strings"
)

// enumNames lists an enumeration's names in order of value. An empty name cannot be read.
// The enumerations are single bytes because a large file holds a million of each.
type enumNames[T ~uint8] []string

// all leaves out the empty name.
func (names enumNames[T]) all() []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
}

func (names enumNames[T]) parse(text []byte, into *T) error {
	for value, name := range names {
		if name != "" && name == string(text) {
			*into = T(value)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %s", text, strings.Join(names.all(), ", "))
}
