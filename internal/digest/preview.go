package digest

import (
	"context"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

// TestsAnHour is how many test digests one account may send.
const TestsAnHour = 10

// Preview is a digest as it would be sent now, without its link to unsubscribe.
type Preview struct {
	Subject string `json:"subject"`
	HTML    string `json:"html" doc:"A whole document, with inline styles, no scripts and no images."`
	Text    string `json:"text"`
}

// PreviewHotel is the first daily digest that a new recipient of a hotel would get. It needs no mail server.
func (s *Service) PreviewHotel(ctx context.Context, actor account.Actor, hotelID ident.ID) (Preview, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	if err != nil {
		return Preview{}, err
	}
	e := entry{account: h.Account, place: h.Details}
	e.Hotel, e.Frequency = h.ID, Daily
	message, err := s.draft(ctx, e, "")
	return Preview{message.Subject, message.HTML, message.Text}, err
}

// Preview is a recipient's next digest, with the other hotels that its address gets at the same time.
func (s *Service) Preview(ctx context.Context, actor account.Actor, id ident.ID) (Preview, error) {
	e, err := find(ctx, s.DB, actor, id, "")
	if err != nil {
		return Preview{}, err
	}
	message, err := s.draft(ctx, e, "")
	return Preview{message.Subject, message.HTML, message.Text}, err
}

func (s *Service) draft(ctx context.Context, e entry, unsubscribeURL string) (mail.Message, error) {
	others, err := entries.All(ctx, s.DB, store.Unscoped, `WHERE r.account_id = $1 AND email = $2 AND due_at = $3 AND r.id <> $4 AND unsubscribed_at = 0`,
		e.account, e.Email, e.dueAt, e.ID)
	if err != nil {
		return mail.Message{}, err
	}
	d, err := s.gather(ctx, append(slices.DeleteFunc(others, func(other entry) bool { return other.paused() }), e), s.Now())
	if err != nil {
		return mail.Message{}, err
	}
	return s.write(d, unsubscribeURL)
}

// SendTest mails a recipient its next digest now, marked as a test. The scheduled one is not affected.
func (s *Service) SendTest(ctx context.Context, actor account.Actor, id ident.ID) error {
	e, err := find(ctx, s.DB, actor, id, "")
	if err != nil {
		return err
	}
	if err := s.CheckMailServer(); err != nil {
		return err
	}
	if e.unsubscribedAt != 0 {
		return fault.New(fault.Invalid, "%s has unsubscribed", e.Email)
	}
	if err := s.countTest(ctx, actor.Account); err != nil {
		return err
	}
	message, err := s.draft(ctx, e, s.unsubscribeURL(address{e.account, e.Email}))
	if err != nil {
		return err
	}
	message.To, message.Subject = e.Email, "[Test] "+message.Subject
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
	if err == nil && counted == 0 {
		return fault.New(fault.TooMany, "an account may send at most %d test digests an hour; the preview has no limit", TestsAnHour)
	}
	return err
}
