package source

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Cause is why a provider gave no prices.
type Cause string

// The causes.
const (
	BadKey        Cause = "bad_key"
	QuotaUsedUp   Cause = "quota_used_up"
	RateLimited   Cause = "rate_limited"
	Unavailable   Cause = "unavailable"
	Blocked       Cause = "blocked"
	NoPrices      Cause = "empty"
	BadReply      Cause = "bad_reply"
	HotelNotFound Cause = "hotel_not_found"
	Refused       Cause = "refused"
	Offline       Cause = "offline"
)

var causeWords = map[Cause]string{
	BadKey:        "the key was not accepted",
	QuotaUsedUp:   "the plan's quota is used up",
	RateLimited:   "too many requests for now",
	Unavailable:   "the service is not available",
	Blocked:       "blocked by the site's bot protection",
	NoPrices:      "the reply holds no prices",
	BadReply:      "the reply could not be read",
	HotelNotFound: "the hotel was not found",
	Refused:       "the request was refused",
	Offline:       "the server runs offline, and --provider-url gives this provider no address",
}

// Words says the cause for users.
func (c Cause) Words() string { return causeWords[c] }

// Temporary reports that the same request may well succeed a little later.
func (c Cause) Temporary() bool { return c == RateLimited || c == Unavailable }

// Error is a provider's failure. Once it has left a Connection, it holds no key and no URL.
type Error struct {
	Provider   string // its title
	Cause      Cause
	Detail     string
	Unbilled   bool          // certainly cost nothing
	RetryAfter time.Duration // if the provider said
}

// Fail makes an Error.
func Fail(cause Cause, format string, args ...any) *Error {
	unbilled := cause == BadKey || cause == QuotaUsedUp || cause == RateLimited || cause == Offline
	return &Error{Cause: cause, Detail: fmt.Sprintf(format, args...), Unbilled: unbilled}
}

// FailWithStatus is the usual meaning of an HTTP status, with the provider's own words if it gave any.
func FailWithStatus(status int, message string) *Error {
	cause := Refused
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		cause = BadKey
	case status == http.StatusPaymentRequired:
		cause = QuotaUsedUp
	case status == http.StatusTooManyRequests:
		cause = RateLimited
	case status == http.StatusRequestTimeout, status >= 499:
		cause = Unavailable
	}
	return Fail(cause, "%s", strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", status, message), ": "))
}

func (f *Error) Error() string {
	message := f.Cause.Words()
	if f.Detail != "" {
		message += " (" + f.Detail + ")"
	}
	if f.Provider != "" {
		message = f.Provider + ": " + message
	}
	return message
}

// Unwrap makes a failure a fault, which users may read.
func (f *Error) Unwrap() error {
	if f.Cause.Temporary() {
		return fault.New(fault.Unavailable, "%s", f.Error())
	}
	return fault.New(fault.Invalid, "%s", f.Error())
}

// CauseOf is empty for an error of another type.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return ""
}

// Providers echo what they were sent, sometimes encoded, so long tokens go as well as known secrets.
var linkOrToken = regexp.MustCompile(`\S*(://|=)\S*|[\w+/%-]{32,}`)

// CleanError readies a provider's error for users and logs: named, on one short line, and without secrets.
func (p *Provider) CleanError(err error, credentials Values) error {
	found, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	failure := *found
	for _, field := range p.Credentials {
		if secret := credentials[field.Name]; field.Secret && secret != "" {
			failure.Detail = strings.ReplaceAll(failure.Detail, secret, "…")
		}
	}
	words := strings.FieldsFunc(linkOrToken.ReplaceAllString(failure.Detail, "…"), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	failure.Provider, failure.Detail = p.Title, fmt.Sprintf("%.300s", strings.Join(words, " "))
	return &failure
}
