package alert

import (
	"errors"
	"fmt"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// messagePace is the least time between two messages to people. What falls due meanwhile shares the next.
const messagePace = time.Minute

// receiverKey names a receiver, and so its queue of deliveries.
type receiverKey struct {
	id            ident.ID // of the hotel whose webhook URL it is, or of the destination
	account       ident.ID
	isDestination bool
}

func webhookOf(h hotel.Hotel) receiverKey { return receiverKey{id: h.ID, account: h.Account} }

// destination is zero for a hotel's webhook URL.
func (k receiverKey) destination() ident.ID {
	if k.isDestination {
		return k.id
	}
	return 0
}

// receiver is a hotel's webhook URL or a destination, as the sender needs it. Each claim reads it anew.
type receiver struct {
	receiverKey
	name     string
	kind     Kind
	enabled  bool
	deleted  bool
	version  hotel.PayloadVersion
	minTrust parity.Trust  // of the findings that a case event speaks of
	pace     time.Duration // the least time between two requests; zero for none

	email         string
	target        egress.Target
	headerName    string
	headerValue   string
	signer        *standardwebhooks.Webhook
	keyReplacedAt chrono.Instant

	unusable Failure // why nothing can be sent there
}

// gathers reports that deliveries which are due together share one request.
func (r *receiver) gathers() bool { return r.kind != Webhook }

func (s *Sender) webhookReceiver(h *hotel.AlertSetup, key *signingKey) *receiver {
	rule := h.Rule()
	r := &receiver{
		receiverKey: receiverKey{id: h.ID, account: h.Account},
		name:        h.Name,
		kind:        Webhook,
		enabled:     rule.Enabled,
		version:     rule.PayloadVersion,
	}
	if rule.MaxEventsPerMinute > 0 {
		// Times are stored in milliseconds, so the pace is rounded up to one.
		r.pace = (time.Minute / time.Duration(rule.MaxEventsPerMinute)).Truncate(time.Millisecond) + time.Millisecond
	}

	s.unseal(r, h.SealedURL, nil, key)
	return r
}

func (s *Sender) destinationReceiver(d *storedDestination, key *signingKey) *receiver {
	r := &receiver{
		receiverKey: d.key(),
		name:        d.Name,
		kind:        d.Kind,
		enabled:     !d.Paused,
		deleted:     d.deleted,
		version:     hotel.Version3,
		minTrust:    d.MinTrust,
		email:       d.Email,
		headerName:  d.HeaderName,
	}
	if r.gathers() {
		r.pace = messagePace
	}

	if d.Kind != Email {
		s.unseal(r, d.sealedURL, d.sealedHeader, key)
	}
	return r
}

// unseal gives a receiver its secrets, or says why it is unusable. That fails its deliveries, not the claim.
func (s *Sender) unseal(r *receiver, sealedURL, sealedHeader []byte, key *signingKey) {
	url, urlErr := s.Box.Open(sealedURL)
	header, headerErr := s.Box.Open(sealedHeader)
	if err := errors.Join(urlErr, headerErr); err != nil {
		s.Log.Error("a receiver's URL or header cannot be read; set it again", "receiver", r.id, "error", err)
		url = ""
	}
	if url == "" {
		r.unusable = NoWebhookSet
		return
	}
	r.headerValue = header

	if r.kind == Webhook {
		if err := s.loadSigner(r, key); err != nil {
			s.Log.Error("a signing key cannot be read; replace it", "account", r.account, "error", err)
		}
		if r.signer == nil {
			r.unusable = NoSigningKey
			return
		}
	}

	target, err := s.Egress.Check(url)
	if err != nil {
		r.unusable = Rejected
	}
	r.target = target
}

func (s *Sender) loadSigner(r *receiver, key *signingKey) error {
	if key == nil {
		return nil
	}

	text, err := s.Box.Open(key.sealed)
	if err != nil {
		return fmt.Errorf("unsealing: %w", err)
	}
	r.signer, err = standardwebhooks.NewWebhook(text)
	r.keyReplacedAt = key.replacedAt
	return err
}
