package alert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/alert/chat"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/mail"
)

// A short reply is read to its end so that its connection can be used again; a long or slow one is cut off.
const (
	discardBytes = 4 << 10
	discardTime  = 50 * time.Millisecond
)

var (
	errNotBuilt     = errors.New("the event could not be built; the server's log says why")
	errNoMailServer = errors.New("this server has no mail server")
)

// sendAll starts the requests of a claim, and returns at once.
func (s *Sender) sendAll(requests []*request) {
	if len(requests) == 0 {
		return
	}
	now := time.Now()
	for _, r := range requests {
		s.slots.occupy(r.to.receiverKey, now)
	}

	// Encoding findings one after another is much cheaper than growing a new goroutine's stack for each.
	s.inFlight.Go(func() {
		for _, r := range requests {
			if first := r.deliveries[0]; first.finding != nil {
				body, err := json.Marshal(disparityEvent(r.to, first, s.Links))
				first.finding = nil // it need not be kept while a receiver hangs
				s.inFlight.Go(func() { s.finish(r, s.postBody(r, body, err)) })
			} else {
				s.inFlight.Go(func() { s.finish(r, s.buildAndSend(r)) })
			}
		}
	})
}

func (s *Sender) finish(r *request, a answer) {
	a.request = r
	s.answers <- a
	s.slots.vacate(r.to.receiverKey, a.timedOut(), time.Now())
}

// buildAndSend sends a test event or a case event. A case's findings are read here, outside the claim's transaction.
func (s *Sender) buildAndSend(r *request) answer {
	ctx, cancel := context.WithTimeout(context.Background(), s.Timing.Answer)
	defer cancel()

	if r.to.kind == Webhook {
		body, err := s.webhookBody(ctx, r.to, r.deliveries[0])
		return s.postBody(r, body, err)
	}

	message, err := s.message(ctx, r)
	if err != nil {
		return s.notBuilt(r, err)
	}

	var body []byte
	switch r.to.kind {
	case Email:
		return s.sendMail(ctx, r, message)
	case Slack:
		body, err = chat.Slack(message)
	case Teams:
		body, err = chat.Teams(message)
	case GoogleChat:
		body, err = chat.GoogleChat(message)
	}
	return s.postBody(r, body, err)
}

func (s *Sender) webhookBody(ctx context.Context, to *receiver, d *dueDelivery) ([]byte, error) {
	if d.event == payload.WebhookTest {
		return json.Marshal(testEvent(to, d))
	}

	summary, err := s.summarise(ctx, to, d)
	if err != nil {
		return nil, err
	}
	return json.Marshal(caseEvent(d, summary, s.Links))
}

func (s *Sender) notBuilt(r *request, err error) answer {
	s.Log.Error("an event could not be built", "delivery", r.deliveries[0].id, "error", err)
	return answer{err: errNotBuilt}
}

// postBody makes one HTTP request, unless its body could not be built. Only the reply's status counts.
func (s *Sender) postBody(r *request, body []byte, buildErr error) answer {
	if buildErr != nil {
		return s.notBuilt(r, buildErr)
	}

	ctx, cancel := context.WithTimeout(context.Background(), s.Timing.Answer)
	defer cancel()
	httpRequest, err := s.newHTTPRequest(ctx, r, body)
	if err != nil {
		return s.notBuilt(r, err)
	}

	isRepeat := r.deliveries[0].attempts > 1
	start := time.Now()
	response, err := s.client.Do(r.to.target, httpRequest, isRepeat)
	if err != nil {
		return answer{err: err, duration: time.Since(start)}
	}
	defer response.Body.Close()
	reply := answer{
		statusCode: response.StatusCode,
		retryAfter: response.Header.Get("Retry-After"),
		duration:   time.Since(start),
	}

	if response.ContentLength != 0 && response.StatusCode >= http.StatusOK {
		cutOff := time.AfterFunc(discardTime, cancel)
		defer cutOff.Stop()
		_, _ = io.CopyN(io.Discard, response.Body, discardBytes) // the status has decided already
	}
	return reply
}

func (s *Sender) newHTTPRequest(ctx context.Context, r *request, body []byte) (*http.Request, error) {
	url := r.to.target.URL.String()
	httpRequest, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the URL cannot be requested") // the error would repeat the URL
	}
	if r.to.kind != Webhook {
		httpRequest.Header = http.Header{
			"Content-Type": {"application/json; charset=UTF-8"},
			"User-Agent":   {"StayParity-Webhook"},
		}
		return httpRequest, nil
	}

	id, signedAt := r.deliveries[0].id.String(), s.Now().Time()
	signature, err := r.to.signer.Sign(id, signedAt, body)
	if err != nil {
		return nil, fmt.Errorf("signing: %w", err)
	}

	// The PHP library finds the signature's headers only in lower case.
	httpRequest.Header = http.Header{
		"Content-Type":      {"application/json"},
		"User-Agent":        {"StayParity-Webhook"},
		"webhook-id":        {id},
		"webhook-timestamp": {strconv.FormatInt(signedAt.Unix(), 10)},
		"webhook-signature": {signature},
	}
	if r.to.headerName != "" {
		httpRequest.Header.Set(r.to.headerName, r.to.headerValue)
	}
	return httpRequest, nil
}

func (s *Sender) sendMail(ctx context.Context, r *request, message chat.Message) answer {
	if s.Mailer == nil {
		return answer{err: errNoMailServer}
	}
	text, html, err := chat.Email(message, s.Links.Destinations())
	if err != nil {
		return s.notBuilt(r, err)
	}

	start := time.Now()
	err = s.Mailer.Send(ctx, mail.Message{
		To:      r.to.email,
		Subject: message.Title,
		Text:    text,
		HTML:    html,
		ID:      fmt.Sprintf("alert.%s.%d", r.deliveries[0].id, len(r.deliveries)),
	})
	if err != nil {
		s.Log.Warn("an alert was not mailed", "destination", r.to.id, "error", err)
	}
	return answer{err: err, duration: time.Since(start)}
}
