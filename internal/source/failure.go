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
	Unsupported   Cause = "unsupported"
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
	Unsupported:   "it cannot be asked about this stay",
	Offline:       "the server runs offline, and --provider-url gives this provider no address",
}

// Words says the cause for users.
func (c Cause) Words() string { return causeWords[c] }

// Temporary reports that the same request may well succeed a little later.
func (c Cause) Temporary() bool { return c == RateLimited || c == Unavailable }

func (c Cause) isNeverBilled() bool {
	switch c {
	case BadKey, QuotaUsedUp, RateLimited, Unsupported, Offline:
		return true
	default:
		return false
	}
}

// Error is a provider's failure. Once it has left a Connection, it holds no key and no URL.
type Error struct {
	Provider   string // its title
	Cause      Cause
	Detail     string        // in our own words, for users
	Unbilled   bool          // it certainly cost nothing
	RetryAfter time.Duration // if the provider said

	// ProviderWords are the provider's own status, code and message. They go to the log, and never to users.
	ProviderWords string
}

// Fail makes an Error, with a detail in our own words.
func Fail(cause Cause, format string, args ...any) *Error {
	return &Error{Cause: cause, Detail: fmt.Sprintf(format, args...), Unbilled: cause.isNeverBilled()}
}

// Refusal is a provider's refusal for a reason that we have no words for.
func Refusal(providerWords string) *Error {
	return Fail(Refused, "the server's log has the provider's reason").Quoting(providerWords)
}

// statusClientGaveUp is what some gateways answer when the service behind them was too slow.
const statusClientGaveUp = 499

// FailWithStatus is the usual meaning of an HTTP status. The provider's message may be empty.
func FailWithStatus(status int, message string) *Error {
	words := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, message))

	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return Fail(BadKey, "").Quoting(words)
	case status == http.StatusPaymentRequired:
		return Fail(QuotaUsedUp, "").Quoting(words)
	case status == http.StatusTooManyRequests:
		return Fail(RateLimited, "").Quoting(words)
	case status == http.StatusRequestTimeout, status >= statusClientGaveUp:
		return Fail(Unavailable, "").Quoting(words)
	default:
		return Refusal(words)
	}
}

// Quoting keeps the provider's own words for the log.
func (e *Error) Quoting(providerWords string) *Error {
	e.ProviderWords = providerWords
	return e
}

func (e *Error) Error() string {
	message := e.Cause.Words()
	if e.Detail != "" {
		message += " (" + e.Detail + ")"
	}
	if e.Provider != "" {
		message = e.Provider + ": " + message
	}
	return message
}

// Unwrap makes a failure a fault, which users may read.
func (e *Error) Unwrap() error {
	if e.Cause.Temporary() {
		return fault.New(fault.Unavailable, "%s", e.Error())
	}
	return fault.New(fault.Invalid, "%s", e.Error())
}

// CauseOf is empty for an error of another type.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return ""
}

// CleanError readies a provider's error for users and logs: named, on one short line, and without secrets.
// Any other error is returned as it is.
func (p *Provider) CleanError(err error, credentials Values) error {
	found, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}

	failure := *found
	failure.Provider = p.Title
	failure.Detail = p.withoutSecrets(failure.Detail, credentials)
	failure.ProviderWords = p.withoutSecrets(failure.ProviderWords, credentials)
	return &failure
}

// Providers echo what they were sent, sometimes encoded, so long tokens are removed as well as known secrets.
var linkOrToken = regexp.MustCompile(`\S*(://|=)\S*|[\w+/%-]{32,}`)

func (p *Provider) withoutSecrets(text string, credentials Values) string {
	for _, field := range p.Credentials {
		if secret := credentials[field.Name]; field.Secret && secret != "" {
			text = strings.ReplaceAll(text, secret, "…")
		}
	}
	text = linkOrToken.ReplaceAllString(text, "…")

	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.300s", strings.Join(words, " "))
}
