package source_test

import (
	"maps"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
)

var form = source.Fields{{Name: "key"}, source.BookingPage("")}

func TestValuesAreTrimmedAndUnknownOnesDropped(t *testing.T) {
	got, err := form.Clean(source.Values{"key": " k\n", "other": "x"})
	if err != nil || !maps.Equal(got, source.Values{"key": "k"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMissingAndUnsafeValuesAreRefused(t *testing.T) {
	for _, typed := range []source.Values{
		{"key": " "},
		{"key": "a\r\nX-Header: b"},
		{"key": "k", source.SiteField: "javascript://alert(1)"},
	} {
		if _, err := form.Clean(typed); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q gave %v", typed, err)
		}
	}
}
