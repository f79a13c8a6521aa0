package digest

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on recipients.
const (
	MaxRecipients      = 50  // of one hotel
	MaxGroupRecipients = 200 // of an account, that follow several hotels
)

// Recipients is all that follow just one hotel, by address.
func (s *Service) Recipients(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Recipient, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return nil, err
	}
	return s.list(ctx, actor, h.Scope(), `hotel_id IN ($hotels)`)
}

// GroupRecipients is all that follow several hotels, each of which the actor reaches, by address.
func (s *Service) GroupRecipients(ctx context.Context, actor account.Actor) ([]Recipient, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}
	return s.list(ctx, actor, actor.Scope(), `account_id = $account AND hotel_id IS NULL`)
}

func (s *Service) list(ctx context.Context, actor account.Actor, scope store.Scope, where string) ([]Recipient, error) {
	all, err := recipients.All(ctx, s.DB, scope, `WHERE `+where+` ORDER BY email, id`)
	if err != nil {
		return nil, fmt.Errorf("listing recipients: %w", err)
	}

	var selections []*account.Selection
	for i := range all {
		selections = append(selections, &all[i].Selection)
	}
	if err := account.DropDeleted(ctx, s.DB, actor.Account, selections...); err != nil {
		return nil, err
	}

	var shown []Recipient
	for _, r := range all {
		if !actor.Covers(r.followed()) {
			continue
		}
		recipient, err := r.show(ctx, s.DB)
		if err != nil {
			return nil, err
		}
		shown = append(shown, recipient)
	}
	return shown, nil
}

// Recipient finds one of the actor's recipients.
func (s *Service) Recipient(ctx context.Context, actor account.Actor, id ident.ID) (Recipient, error) {
	r, err := findRecipient(ctx, s.DB, actor, account.Viewer, id)
	if err != nil {
		return Recipient{}, err
	}
	return r.show(ctx, s.DB)
}

// Add makes an address follow a hotel. Its first mail comes at the next scheduled time.
func (s *Service) Add(ctx context.Context, actor account.Actor, hotelID ident.ID, sub Subscription) (Recipient, error) {
	id := s.DB.NewID()
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := hotel.LockSetup(ctx, tx, actor, account.Member, hotelID)
		if err != nil {
			return err
		}
		if err := s.checkRoom(ctx, tx, setup.Scope(), `hotel_id IN ($hotels)`, MaxRecipients); err != nil {
			return err
		}

		r := &storedRecipient{Recipient: Recipient{ID: id, Hotel: hotelID}, account: actor.Account}
		r.Timezone = setup.Timezone
		return s.subscribe(ctx, tx, actor, r, sub, "recipient.added")
	})
	if err != nil {
		return Recipient{}, err
	}
	return s.Recipient(ctx, actor, id)
}

// AddGroup makes an address follow all hotels or some, in one mail whatever their time zones.
func (s *Service) AddGroup(ctx context.Context, actor account.Actor, sub Subscription, group Group) (Recipient, error) {
	if err := actor.Require(account.Member); err != nil {
		return Recipient{}, err
	}

	id := s.DB.NewID()
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		err := s.checkRoom(ctx, tx, actor.Scope(), `account_id = $account AND hotel_id IS NULL`, MaxGroupRecipients)
		if err != nil {
			return err
		}

		r := &storedRecipient{Recipient: Recipient{ID: id}, account: actor.Account}
		if r.Group, err = grantGroup(ctx, tx, actor, group); err != nil {
			return err
		}
		return s.subscribe(ctx, tx, actor, r, sub, "recipient.added")
	})
	if err != nil {
		return Recipient{}, err
	}
	return s.Recipient(ctx, actor, id)
}

// Change replaces a recipient's address and schedule and, if it follows several hotels, its group.
// Another address starts afresh, as if it were added.
func (s *Service) Change(
	ctx context.Context, actor account.Actor, id ident.ID, sub Subscription, group Group,
) (Recipient, error) {
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		r, err := findRecipient(ctx, tx, actor, account.Member, id)
		if err != nil {
			return err
		}

		if r.Hotel == 0 {
			if r.Group, err = grantGroup(ctx, tx, actor, group); err != nil {
				return err
			}
		} else if !group.IsAll() {
			return fault.Field("hotelIds", "is only for a recipient that follows several hotels")
		}
		return s.subscribe(ctx, tx, actor, r, sub, "recipient.changed")
	})
	if err != nil {
		return Recipient{}, err
	}
	return s.Recipient(ctx, actor, id)
}

// Delete ends a recipient's mails.
func (s *Service) Delete(ctx context.Context, actor account.Actor, id ident.ID) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		r, err := findRecipient(ctx, tx, actor, account.Member, id)
		if err != nil {
			return err
		}
		if err := deleteRecipient(ctx, tx, r); err != nil {
			return err
		}
		return s.audit(ctx, tx, actor, r, "recipient.deleted")
	})
}

func deleteRecipient(ctx context.Context, tx *store.Tx, r *storedRecipient) error {
	_, err := tx.Exec(ctx, store.AccountScope(r.account),
		`DELETE FROM recipients WHERE id = $1 AND account_id = $account`, r.ID)
	if err != nil {
		return fmt.Errorf("deleting a recipient: %w", err)
	}
	return nil
}

func (s *Service) checkRoom(ctx context.Context, tx *store.Tx, scope store.Scope, where string, limit int) error {
	if err := s.CheckMailServer(); err != nil {
		return err
	}

	count, err := store.Value[int](ctx, tx, scope, `SELECT count(*) FROM recipients WHERE `+where)
	if err != nil {
		return fmt.Errorf("counting recipients: %w", err)
	}
	if count >= limit {
		return fault.New(fault.Invalid, "this list may have at most %d recipients", limit)
	}
	return nil
}

func grantGroup(ctx context.Context, tx *store.Tx, actor account.Actor, group Group) (Group, error) {
	if _, err := hotel.LoadZone(group.Timezone); err != nil {
		return Group{}, err
	}

	selection, err := account.Grant(ctx, tx, actor, group.Selection)
	return Group{Selection: selection, Timezone: group.Timezone}, err
}

// subscribe gives a recipient, whose hotels are set, its address and schedule, and stores it.
func (s *Service) subscribe(
	ctx context.Context, tx *store.Tx, actor account.Actor, r *storedRecipient, sub Subscription, action account.Action,
) error {
	sub, err := sub.cleaned()
	if err != nil {
		return err
	}

	now := s.Now()
	if sub.Email != r.Email || sub.IsReport() != r.IsReport() {
		if err := deleteRecipient(ctx, tx, r); err != nil {
			return err
		}
		afresh := Recipient{ID: r.ID, Hotel: r.Hotel, Group: r.Group}
		*r = storedRecipient{Recipient: afresh, account: r.account, addedAt: now}
	}
	r.Subscription = sub

	user, isUser, err := account.FindUser(ctx, tx, r.account, r.Email)
	if err != nil {
		return err
	}
	if isUser && !user.Covers(r.followed()) {
		return fault.Field("email", "%s is a user who does not reach all that this would tell", r.Email)
	}
	if err := account.KeepAddress(ctx, tx, r.account, r.Email); err != nil {
		return err
	}

	if err := checkNotTwice(ctx, tx, r); err != nil {
		return err
	}
	if err := r.save(ctx, tx, now); err != nil {
		return err
	}
	return s.audit(ctx, tx, actor, r, action)
}

func (sub Subscription) cleaned() (Subscription, error) {
	email, err := account.ParseEmail(sub.Email)
	if err != nil {
		return Subscription{}, err
	}

	sub.Email = email
	if sub.Frequency != Weekly {
		sub.Weekday = ""
	}
	return sub, sub.validate()
}

// checkNotTwice lets an address have one digest and one report of the same hotels.
func checkNotTwice(ctx context.Context, tx *store.Tx, r *storedRecipient) error {
	others, err := recipients.All(ctx, tx, store.AccountScope(r.account),
		`WHERE account_id = $account AND email = $1 AND coalesce(hotel_id, 0) = $2 AND id <> $3`,
		r.Email, r.Hotel, r.ID)
	if err != nil {
		return fmt.Errorf("looking for the same recipient: %w", err)
	}

	for _, other := range others {
		sameHotels := slices.Equal(other.Hotels, r.Hotels) && slices.Equal(other.Regions, r.Regions)
		if sameHotels && other.IsReport() == r.IsReport() {
			return fault.Field("email", "%s is already on this list", r.Email)
		}
	}
	return nil
}

func (s *Service) audit(
	ctx context.Context, tx *store.Tx, actor account.Actor, r *storedRecipient, action account.Action,
) error {
	if r.Hotel == 0 {
		return actor.Audit(ctx, tx, s.Now(), action, "Several hotels: %s, %s", r.Email, r.InWords())
	}

	h, err := hotel.Find(ctx, tx, actor, account.Member, r.Hotel)
	if err != nil {
		return err
	}
	return actor.AuditHotel(ctx, tx, s.Now(), h.ID, action, "%s: %s, %s", h.Name, r.Email, r.InWords())
}
