package alert

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// MailTestsAnHour is how many tests an account may send to e-mail destinations, whose owners did not ask.
const MailTestsAnHour = 10

// SendTest queues a signed event about no finding for a hotel's webhook URL. It goes out even while alerting is off.
func (s *Service) SendTest(ctx context.Context, actor account.Actor, hotelID ident.ID) (Delivery, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, account.Admin, hotelID)
	if err != nil {
		return Delivery{}, err
	}
	if len(setup.SealedURL) == 0 {
		return Delivery{}, fault.New(fault.Invalid, "set a webhook URL first")
	}

	return s.queueTest(ctx, actor, webhookOf(setup.Hotel), hotelID)
}

// TestDestination queues a test for a destination. It goes out even while the destination is off.
func (s *Service) TestDestination(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	destination, err := findDestination(ctx, s.DB, actor, account.Admin, id)
	if err != nil {
		return Delivery{}, err
	}

	if destination.Kind == Email {
		sent, err := store.Value[int](ctx, s.DB, actor.Scope(), `
			SELECT count(*) FROM deliveries
			WHERE destination_id IN (SELECT id FROM destinations WHERE account_id = $account AND kind = $1)
				AND event = $2 AND created_at > $3`, Email, payload.WebhookTest, s.Now().Add(-time.Hour))
		if err != nil {
			return Delivery{}, fmt.Errorf("counting the tests sent: %w", err)
		}
		if sent >= MailTestsAnHour {
			return Delivery{}, fault.New(fault.TooMany, "an account may mail at most %d tests an hour", MailTestsAnHour)
		}
	}

	return s.queueTest(ctx, actor, destination.key(), 0)
}

func (s *Service) queueTest(
	ctx context.Context, actor account.Actor, to receiverKey, hotelID ident.ID,
) (Delivery, error) {
	var queued Delivery
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		out := outbox{draft: s.DB.NewDraft(tx), hotel: hotelID, now: s.Now()}
		id := out.add(to, payload.WebhookTest, eventSubject{})
		if err := out.save(s.Sender.slots); err != nil {
			return err
		}
		if err := out.draft.Apply(ctx, tx); err != nil {
			return fmt.Errorf("queueing a test: %w", err)
		}

		var err error
		queued, err = deliveries.One(ctx, tx, actor.Scope(), `WHERE id = $1 AND `+inScope, id)
		return err
	})
	return queued, err
}
