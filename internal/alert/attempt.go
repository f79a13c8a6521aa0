package alert

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"github.com/stayparity/stayparity/internal/egress"
)

// answer is how an attempt went.
type answer struct {
	*attempt
	statusCode int
	err        error
	duration   time.Duration
}

// A short reply is discarded so that its connection can be used again; a long or slow one is cut off.
const (
	discardBytes = 4 << 10
	discardTime  = 50 * time.Millisecond
)

// post makes one request. Only the status decides, so the answer is handed on before the body is looked at.
func (s *Sender) post(a *attempt, request *http.Request, cancel func(), answers chan<- answer) {
	start := time.Now()
	response, err := s.client.Do(a.to, request, a.number > 1)
	if err != nil {
		answers <- answer{attempt: a, err: err, duration: time.Since(start)}
		return
	}
	defer response.Body.Close()
	answers <- answer{attempt: a, statusCode: response.StatusCode, duration: time.Since(start)}
	if response.ContentLength != 0 && response.StatusCode >= http.StatusOK {
		defer time.AfterFunc(discardTime, cancel).Stop()
		_, _ = io.CopyN(io.Discard, response.Body, discardBytes)
	}
}

func (s *Sender) request(ctx context.Context, a *attempt) (*http.Request, error) {
	body, err := message{a.id, a.event, a.alerts.Rule().PayloadVersion, HotelRef{a.hotel, a.name}, a.finding}.body()
	if err != nil {
		return nil, err
	}
	id, signedAt := a.id.String(), s.Now().Time()
	signature, err := a.signer.Sign(id, signedAt, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.to.URL.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type":      {"application/json"},
		"User-Agent":        {"StayParity-Webhook"},
		"webhook-id":        {id},
		"webhook-timestamp": {strconv.FormatInt(signedAt.Unix(), 10)},
		"webhook-signature": {signature},
	}
	return request, nil
}

// verdict is what an answer makes of its delivery. Pending means another attempt.
func (a answer) verdict() (Status, Failure) {
	switch {
	case a.statusCode/100 == 2:
		return Delivered, ""
	case a.statusCode/100 == 3, a.statusCode/100 == 4, errors.Is(a.err, egress.ErrNotPublic), errors.Is(a.err, egress.ErrOffline):
		return Failed, Rejected
	case a.numberInSeries() >= maxAttempts:
		return Failed, Unreachable
	}
	return Pending, ""
}

// problem says in our own words why there was no status. An error's text could repeat the URL or the
// receiver's bytes, and neither belongs in a log.
func (a answer) problem() string {
	var timeout net.Error
	switch {
	case a.err == nil:
		return ""
	case errors.Is(a.err, egress.ErrNotPublic):
		return egress.ErrNotPublic.Error()
	case errors.Is(a.err, egress.ErrOffline):
		return egress.ErrOffline.Error()
	case is[*net.DNSError](a.err):
		return "the host's name could not be resolved"
	case errors.As(a.err, &timeout) && timeout.Timeout():
		return "no answer within 10 seconds"
	case is[*tls.CertificateVerificationError](a.err):
		return "the receiver's TLS certificate is not valid"
	case errors.Is(a.err, syscall.ECONNREFUSED):
		return "the connection was refused"
	}
	return "the connection failed before a valid answer"
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
