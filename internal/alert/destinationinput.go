package alert

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on a webhook's own header.
const (
	maxHeaderName  = 100
	maxHeaderValue = 4096
)

// reservedHeaders are those that the sender or HTTP itself sets, in lower case.
var reservedHeaders = []string{
	"webhook-id", "webhook-timestamp", "webhook-signature", "content-type", "content-length", "content-encoding",
	"user-agent", "host", "connection", "transfer-encoding", "upgrade", "expect", "te", "trailer",
}

// applyInput validates what a user gave, and puts it in the place of what a destination had.
func (s *Service) applyInput(
	ctx context.Context, tx *store.Tx, actor account.Actor, d *storedDestination, input DestinationInput,
) error {
	if err := input.cleanRule(); err != nil {
		return err
	}
	if err := input.checkFitsKind(); err != nil {
		return err
	}

	selection, err := account.Grant(ctx, tx, actor, input.Selection)
	if err != nil {
		return err
	}
	d.Settings, d.Selection = input.Settings, selection

	if d.Kind == Email {
		return s.applyEmail(ctx, tx, d)
	}
	hasMoved, err := s.applyURL(d, strings.TrimSpace(input.URL))
	if err != nil {
		return err
	}
	return s.applyHeader(d, input.HeaderValue, hasMoved)
}

func (s *Settings) cleanRule() error {
	s.MinTrust = cmp.Or(s.MinTrust, parity.Confirmed)
	s.Sellers = slices.Compact(slices.Sorted(slices.Values(s.Sellers)))
	if s.MinDelta == 0 {
		s.Currency = ""
	}

	if err := fault.CheckName("name", s.Name); err != nil {
		return err
	}
	if s.MinDelta != 0 && !s.Currency.Valid() {
		return fault.Field("currency", "must be given with a sum, as an ISO 4217 code such as EUR")
	}
	if err := hotel.CheckThreshold("minDeltaMinor", s.MinDelta, s.Currency); err != nil {
		return err
	}
	return hotel.CheckSellers(s.Sellers)
}

func (in *DestinationInput) checkFitsKind() error {
	switch {
	case in.Kind == Email && in.URL != "":
		return fault.Field("url", "is not for an e-mail destination")
	case in.Kind != Email && in.Email != "":
		return fault.Field("email", "is only for an e-mail destination")
	case in.Kind != Webhook && in.FindingEvents:
		return fault.Field("findingEvents", "is only for a webhook")
	case in.Kind != Webhook && (in.HeaderName != "" || in.HeaderValue != ""):
		return fault.Field("headerName", "is only for a webhook")
	}
	return nil
}

func (s *Service) applyEmail(ctx context.Context, tx *store.Tx, d *storedDestination) error {
	email, err := account.ParseEmail(d.Email)
	if err != nil {
		return err
	}
	if s.Sender.Mailer == nil && !d.Paused {
		return fault.New(fault.Invalid, "this server cannot send e-mail until it is started with --smtp-url")
	}

	user, isUser, err := account.FindUser(ctx, tx, d.account, email)
	if err != nil {
		return err
	}
	if isUser && !user.Covers(d.Selection) {
		return fault.Field("email", "%s is a user who does not reach all of these hotels", email)
	}

	d.Email = email
	return account.KeepAddress(ctx, tx, d.account, email)
}

// applyURL keeps the stored URL if none is given, or the masked one. It reports a move to another origin.
func (s *Service) applyURL(d *storedDestination, given string) (hasMoved bool, err error) {
	stored := s.show(d).MaskedURL
	if stored != "" && (given == "" || given == stored) {
		return false, nil
	}

	target, err := s.Sender.Egress.Check(given)
	if err != nil {
		return false, fault.Field("url", "%v", err)
	}
	if mistake := knownMistake(d.Kind, target.URL); mistake != "" {
		return false, fault.Field("url", "%s", mistake)
	}

	d.sealedURL = s.Box.Seal(given)
	return egress.Mask(given) != stored, nil
}

// knownMistake says why an address could never take what a kind of destination sends, or is empty.
func knownMistake(kind Kind, address *url.URL) string {
	host := strings.ToLower(address.Hostname())
	isUnder := func(domain string) bool { return strings.HasSuffix("."+host, "."+domain) }

	switch {
	case isUnder("webhook.office.com"):
		return "is an Office 365 connector, which Microsoft has switched off; make a webhook in Teams Workflows"
	case host == "hooks.slack.com" && kind != Slack:
		return "is Slack's, so add it as a Slack destination"
	case host == "chat.googleapis.com" && kind != GoogleChat:
		return "is Google Chat's, so add it as a Google Chat destination"
	case kind == Slack && strings.HasPrefix(address.Path, "/triggers/"):
		return "is for Slack's Workflow Builder; use an incoming webhook, whose address has /services/ in it"
	}
	return ""
}

// applyHeader keeps the stored value if none is given, but never sends it to another host.
func (s *Service) applyHeader(d *storedDestination, value string, hasMoved bool) error {
	if value == "" {
		if d.HeaderName == "" {
			d.sealedHeader = nil
			return nil
		}
		if hasMoved || len(d.sealedHeader) == 0 {
			return fault.Field("headerValue", "must be given with a new header, and again with a new host")
		}
	}

	d.HeaderName = cmp.Or(d.HeaderName, "Authorization")
	if !httpguts.ValidHeaderFieldName(d.HeaderName) || len(d.HeaderName) > maxHeaderName {
		return fault.Field("headerName", "must be a header's name, such as Authorization or X-Api-Key")
	}
	if slices.Contains(reservedHeaders, strings.ToLower(d.HeaderName)) {
		return fault.Field("headerName", "is one that StayParity sets itself")
	}
	if !httpguts.ValidHeaderFieldValue(value) || len(value) > maxHeaderValue {
		return fault.Field("headerValue", "must be one line of at most 4,096 characters")
	}

	if value != "" {
		d.sealedHeader = s.Box.Seal(value)
	}
	return nil
}
