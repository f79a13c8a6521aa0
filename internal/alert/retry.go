package alert

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Retry starts a new series of attempts, with the same id, for a delivery that failed. Any other is left as it is.
func (s *Service) Retry(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	delivery, err := s.Get(ctx, actor, id)
	if err != nil {
		return Delivery{}, err
	}
	if _, err := s.retry(ctx, actor, delivery.Hotel, `id = $3`, id); err != nil {
		return Delivery{}, err
	}
	return s.Get(ctx, actor, id)
}

// RetrySince retries all of a hotel's deliveries that failed at or after a time, and counts them.
func (s *Service) RetrySince(ctx context.Context, actor account.Actor, hotelID ident.ID, since chrono.Instant) (int64, error) {
	return s.retry(ctx, actor, hotelID, `finished_at >= $3`, since)
}

func (s *Service) retry(ctx context.Context, actor account.Actor, hotelID ident.ID, condition string, arg any) (int64, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Admin, hotelID)
	if err != nil {
		return 0, err
	}
	defer s.Sender.slots.wake(lane{h.ID, h.Account})
	return s.DB.Exec(ctx, store.Unscoped, `UPDATE deliveries SET status = 'pending', failure = '', retried_at = attempts, due_at = $2, finished_at = 0
		WHERE hotel_id = $1 AND status = 'failed' AND `+condition, h.ID, s.Now(), arg)
}

// SendTest queues a signed event that is about no finding. It goes out even while alerting is off.
func (s *Service) SendTest(ctx context.Context, actor account.Actor, hotelID ident.ID) (delivery Delivery, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := hotel.LockSetup(ctx, tx, actor, account.Admin, hotelID)
		if err != nil {
			return err
		}
		if len(setup.SealedURL) == 0 {
			return fault.New(fault.Invalid, "set a webhook URL first")
		}
		draft := s.DB.NewDraft(tx)
		if err := s.Sender.Enqueue(draft, setup.Hotel, s.Now(), []Notice{{Event: WebhookTest}}); err != nil {
			return err
		}
		if err := draft.Apply(ctx, tx); err != nil {
			return err
		}
		delivery, err = deliveries.One(ctx, tx, store.Unscoped, `WHERE hotel_id = $1 AND event = $2 ORDER BY id DESC LIMIT 1`, hotelID, WebhookTest)
		return err
	})
	return delivery, err
}
