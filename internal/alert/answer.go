package alert

import (
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/mail"
)

// firstWait is the wait after a series' first attempt. Each later one is twice as long.
const firstWait = 10 * time.Second

// keyChangeGrace is how long after Replace key a receiver's refusal may just mean that it lacks the new one.
const keyChangeGrace = 24 * time.Hour

// answer is how a request went.
type answer struct {
	*request
	statusCode int    // zero for an e-mail, and with an error
	retryAfter string // the header
	err        error
	duration   time.Duration
}

// outcome is what becomes of a delivery.
type outcome struct {
	status       Status
	failure      Failure
	dueAt        chrono.Instant // of the next attempt; after a failure, the earliest that the receiver allows
	failingSince chrono.Instant
	catchUpAt    chrono.Instant
}

func (a answer) endedAt() chrono.Instant { return a.startedAt.Add(a.duration) }

func (a answer) succeeded() bool {
	return a.err == nil && (a.to.kind == Email || a.statusCode/100 == 2)
}

func (a answer) timedOut() bool {
	netErr, ok := errors.AsType[net.Error](a.err)
	return ok && netErr.Timeout()
}

// outcomeFor is what an answer that did not succeed makes of one of its deliveries.
func (a answer) outcomeFor(d *dueDelivery) outcome {
	switch {
	case a.isPassingRefusal():
		return failedForNow(d, Rejected, a.endedAt(), a.notBefore())
	case a.isRefusal():
		return outcome{status: Failed, failure: Rejected}
	case d.attemptsInSeries() >= maxAttempts:
		return failedForNow(d, Unreachable, a.endedAt(), a.notBefore())
	}
	return outcome{
		status:       Pending,
		dueAt:        a.endedAt().Add(waitAfter(d.attemptsInSeries())),
		failingSince: d.failingSince,
	}
}

// isRefusal reports a failure that the next attempt would only repeat.
func (a answer) isRefusal() bool {
	return isRefusal(a.statusCode) ||
		errors.Is(a.err, egress.ErrNotPublic) ||
		errors.Is(a.err, egress.ErrOffline) ||
		errors.Is(a.err, errNoMailServer) ||
		mail.IsBadAddress(a.err)
}

// isPassingRefusal reports a refusal that is likely to end by itself.
func (a answer) isPassingRefusal() bool {
	switch a.statusCode {
	case http.StatusTooManyRequests:
		return true
	case http.StatusUnauthorized, http.StatusForbidden:
		return a.to.keyReplacedAt != 0 && a.endedAt().Sub(a.to.keyReplacedAt) < keyChangeGrace
	}
	return false
}

// notBefore is the time that Retry-After names, or zero.
func (a answer) notBefore() chrono.Instant {
	if seconds, err := strconv.ParseUint(a.retryAfter, 10, 32); err == nil {
		return a.endedAt().Add(time.Duration(seconds) * time.Second)
	}
	if date, err := http.ParseTime(a.retryAfter); err == nil {
		return chrono.InstantOf(date)
	}
	return 0
}

// waitAfter is 10, 20, 40 and 80 seconds, each varied by up to half, so that retries do not come in step.
func waitAfter(attempt int) time.Duration {
	wait := firstWait << (attempt - 1)
	return wait/2 + rand.N(wait)
}

// attemptOf is the answer in the log of one of its deliveries.
func (a answer) attemptOf(d *dueDelivery) Attempt {
	return Attempt{
		Number:     d.attempts,
		StartedAt:  a.startedAt,
		DurationMs: int(a.duration.Milliseconds()),
		StatusCode: a.statusCode,
		Problem:    a.problem(),
	}
}

// problem says in our own words why there was no status. An error's text could repeat the URL or the
// receiver's bytes, and neither belongs in a log.
func (a answer) problem() string {
	if a.err == nil {
		return ""
	}
	for _, own := range []error{errNotBuilt, errNoMailServer, egress.ErrNotPublic, egress.ErrOffline} {
		if errors.Is(a.err, own) {
			return own.Error()
		}
	}

	switch {
	case a.to.kind == Email:
		return mail.Explain(a.err)
	case wraps[*net.DNSError](a.err):
		return "the host's name could not be resolved"
	case a.timedOut():
		return "no answer within 10 seconds"
	case wraps[*tls.CertificateVerificationError](a.err):
		return "the receiver's TLS certificate is not valid"
	case errors.Is(a.err, syscall.ECONNREFUSED):
		return "the connection was refused"
	}
	return "the connection failed before a valid answer"
}

func wraps[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
