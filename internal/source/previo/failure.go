package previo

import (
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/stayparity/stayparity/internal/source"
)

// errorElement has its code as an attribute or as a child.
type errorElement struct {
	CodeAttribute string `xml:"code,attr"`
	Code          string `xml:"code"`
	Message       string `xml:"message"`
}

// findError looks for an error element, as the root or under it, whatever the status.
func findError(status int, body []byte) *source.Error {
	var reply struct {
		XMLName xml.Name
		errorElement
		Nested *errorElement `xml:"error"`
	}
	_ = xml.Unmarshal(body, &reply) // without an error element, the status decides

	found := reply.Nested
	if reply.XMLName.Local == "error" {
		found = &reply.errorElement
	}
	if found == nil {
		return nil
	}

	code := strings.TrimSpace(cmp.Or(found.CodeAttribute, found.Code))
	words := "code " + code + " " + found.Message

	switch code {
	case "2004":
		return source.Fail(source.BadKey, "").Quoting(words)
	case "1022":
		return source.Fail(source.BadKey, "ask Previo for rights to Hotel.get, getRates, getRoomKinds and getMeals").
			Quoting(words)
	case "1002", "1023":
		return source.Fail(source.HotelNotFound, "check the hotel ID, and that the key covers it").Quoting(words)
	case "1031":
		return source.Fail(source.Refused, "the hotel has no licence for Previo's API").Quoting(words)
	case "1030":
		return source.Fail(source.RateLimited, "").Quoting(words)
	case "1000", "1003":
		return source.Fail(source.Unavailable, "").Quoting(words)
	default:
		return source.FailWithStatus(status, words)
	}
}
