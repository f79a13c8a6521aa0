package digest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
)

// TestsAnHour is how many test digests one account may send.
const TestsAnHour = 10

// Preview is a mail as it would be sent now, without its link to unsubscribe.
type Preview struct {
	Subject string `json:"subject"`
	HTML    string `json:"html" doc:"A whole document, with inline styles, no scripts and no images."`
	Text    string `json:"text"`
}

func previewOf(message mail.Message) Preview {
	return Preview{Subject: message.Subject, HTML: message.HTML, Text: message.Text}
}

// PreviewHotel is the first daily digest that a new recipient of a hotel would get. It needs no mail server.
func (s *Service) PreviewHotel(ctx context.Context, actor account.Actor, hotelID ident.ID) (Preview, error) {
	newcomer := &storedRecipient{Recipient: Recipient{Hotel: hotelID}, account: actor.Account}
	newcomer.Frequency = Daily

	d, err := s.draftOfHotel(ctx, actor, newcomer)
	if err != nil {
		return Preview{}, err
	}
	message, err := d.write(s.Links, "")
	return previewOf(message), err
}

// PreviewGroup is the first daily digest that a new recipient of all the actor's hotels would get.
func (s *Service) PreviewGroup(ctx context.Context, actor account.Actor) (Preview, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return Preview{}, err
	}
	newcomer := storedRecipient{account: actor.Account}
	newcomer.Frequency = Daily

	d, err := s.draft(ctx, []storedRecipient{newcomer}, actor.Scope(), s.Now())
	if err != nil {
		return Preview{}, err
	}
	if d.isEmpty() {
		return Preview{}, errNoHotel
	}
	message, err := d.write(s.Links, "")
	return previewOf(message), err
}

// draftOfHotel is the mail about a recipient's one hotel, even while it is paused.
func (s *Service) draftOfHotel(ctx context.Context, actor account.Actor, r *storedRecipient) (*draft, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, account.Viewer, r.Hotel)
	if err != nil {
		return nil, err
	}

	now := s.Now()
	d := &draft{at: now, today: setup.Today(now), frequency: r.Frequency}
	return d, s.fill(ctx, d, []followedHotel{{Setup: *setup, by: r}})
}

// Preview is a recipient's next mail, with the actor's other hotels that its address gets at the same time.
func (s *Service) Preview(ctx context.Context, actor account.Actor, id ident.ID) (Preview, error) {
	r, err := findRecipient(ctx, s.DB, actor, account.Viewer, id)
	if err != nil {
		return Preview{}, err
	}

	d, err := s.draftNext(ctx, actor, r)
	if err != nil {
		return Preview{}, err
	}
	if d.isEmpty() && r.Hotel == 0 {
		return Preview{}, errNoHotel
	}
	if d.isEmpty() {
		if d, err = s.draftOfHotel(ctx, actor, r); err != nil {
			return Preview{}, err
		}
	}

	message, err := d.write(s.Links, "")
	return previewOf(message), err
}

var errNoHotel = fault.New(fault.Invalid,
	"this recipient gets no mail now: its hotels have Alerting off, or it is a user who does not reach them")

func (s *Service) draftNext(ctx context.Context, actor account.Actor, r *storedRecipient) (*draft, error) {
	others, err := recipients.All(ctx, s.DB, actor.Scope(),
		`WHERE account_id = $account AND email = $1 AND due_at = $2 AND id <> $3 ORDER BY id`, r.Email, r.dueAt, r.ID)
	if err != nil {
		return nil, fmt.Errorf("loading what an address gets at the same time: %w", err)
	}

	others = slices.DeleteFunc(others, func(other storedRecipient) bool { return other.IsReport() != r.IsReport() })
	return s.draft(ctx, slices.Insert(others, 0, *r), actor.Scope(), s.Now())
}

// SendTest sends a recipient its next mail now, marked as a test. The scheduled one is not affected.
func (s *Service) SendTest(ctx context.Context, actor account.Actor, id ident.ID) error {
	r, err := findRecipient(ctx, s.DB, actor, account.Member, id)
	if err != nil {
		return err
	}
	if err := s.CheckMailServer(); err != nil {
		return err
	}
	if r.unsubscribed {
		return fault.New(fault.Invalid, "%s has unsubscribed", r.Email)
	}
	if err := s.countTest(ctx, actor.Account); err != nil {
		return err
	}

	d, err := s.draftNext(ctx, actor, r)
	if err != nil {
		return err
	}
	if d.isEmpty() {
		return errNoHotel
	}
	message, err := d.write(s.Links, s.unsubscribeURL(r.address()))
	if err != nil {
		return err
	}

	message.To, message.Subject = r.Email, "[Test] "+message.Subject
	if err := s.Mailer.Send(ctx, message); err != nil {
		s.Log.WarnContext(ctx, "a test digest was not sent", "recipient", id, "error", err)
		return fault.New(fault.Unavailable, "%s", mail.Explain(err))
	}
	return nil
}

// countTest keeps the count in the database, so that it holds across nodes and restarts.
func (s *Service) countTest(ctx context.Context, accountID ident.ID) error {
	now := s.Now()
	counted, err := s.DB.Insert(ctx, `
		INSERT INTO digest_tests AS t (account_id, since, sent) VALUES ($1, $2, 1)
		ON CONFLICT (account_id) DO UPDATE SET
			since = CASE WHEN t.since <= $3 THEN $2 ELSE t.since END,
			sent = CASE WHEN t.since <= $3 THEN 1 ELSE t.sent + 1 END
		WHERE t.since <= $3 OR t.sent < $4`, accountID, now, now.Add(-time.Hour), TestsAnHour)
	if err != nil {
		return fmt.Errorf("counting a test digest: %w", err)
	}

	if counted == 0 {
		return fault.New(fault.TooMany,
			"an account may send at most %d test digests an hour; the preview has no limit", TestsAnHour)
	}
	return nil
}
