package source

import (
	"bytes"
	"context"
	"encoding/xml"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
)

// Request is a GET, or a POST if it has a body. Its origin is never a user's text.
type Request struct {
	Origin string // if not the provider's usual one
	Path   string
	Query  url.Values
	Header http.Header

	// At most one of these is the body.
	JSON any
	XML  any
	Form url.Values

	Paid    bool          // it is repeated only if it certainly was not billed
	Timeout time.Duration // a minute unless set

	// FindError, if set, finds the provider's own errors in a reply of any status.
	// Where it finds none, the status decides.
	FindError func(status int, body []byte) *Error
}

// Bearer is the header that carries a token.
func Bearer(token string) http.Header {
	return http.Header{"Authorization": {"Bearer " + token}}
}

// Basic is the header that carries a name and a password.
func Basic(name, password string) http.Header {
	request := http.Request{Header: http.Header{}}
	request.SetBasicAuth(name, password)
	return request.Header
}

func (r *Request) build(ctx context.Context) (*http.Request, error) {
	body, contentType, err := r.encodeBody()
	if err != nil {
		return nil, err
	}

	method := http.MethodGet
	header := http.Header{"User-Agent": {"StayParity"}}
	if contentType != "" {
		method = http.MethodPost
		header.Set("Content-Type", contentType)
	}
	maps.Copy(header, r.Header)

	request, err := http.NewRequestWithContext(ctx, method, r.Origin+r.Path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	request.URL.RawQuery = r.Query.Encode()
	return request, nil
}

func (r *Request) encodeBody() (body []byte, contentType string, err error) {
	switch {
	case r.JSON != nil:
		body, err = json.Marshal(r.JSON)
		return body, "application/json", err
	case r.XML != nil:
		body, err = xml.Marshal(r.XML)
		return body, "application/xml", err
	case r.Form != nil:
		return []byte(r.Form.Encode()), "application/x-www-form-urlencoded", nil
	default:
		return nil, "", nil
	}
}
