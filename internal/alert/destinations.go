package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxDestinations is how many an account may have. Each check reads them all.
const MaxDestinations = 1000

// DestinationInput is all that a user gives for a destination. In a change, an empty secret keeps the stored one.
type DestinationInput struct {
	Kind Kind
	Settings
	URL         string
	HeaderValue string
}

// Destinations lists those that lie wholly within the actor's hotels, newest first.
func (s *Service) Destinations(ctx context.Context, actor account.Actor) ([]Destination, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}
	all, err := destinationsWithin(ctx, s.DB, actor)
	if err != nil {
		return nil, err
	}

	var shown []Destination
	for i := range all {
		shown = append(shown, s.show(&all[i]))
	}
	return shown, nil
}

// DestinationName is all that those who reach only some of a destination's hotels learn of it.
type DestinationName struct {
	ID   ident.ID
	Name string
	Kind Kind
}

// DestinationsOf names the destinations that hear of a hotel.
func (s *Service) DestinationsOf(
	ctx context.Context, actor account.Actor, hotelID ident.ID,
) ([]DestinationName, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return nil, err
	}
	all, err := accountDestinations(ctx, s.DB, h.Scope())
	if err != nil {
		return nil, err
	}
	covering, err := thoseCovering(ctx, s.DB, all, h)
	if err != nil {
		return nil, err
	}

	var names []DestinationName
	for _, d := range covering {
		names = append(names, DestinationName{ID: d.ID, Name: d.Name, Kind: d.Kind})
	}
	return names, nil
}

// thoseCovering picks the destinations that hear of a hotel now.
func thoseCovering(
	ctx context.Context, q store.Querier, all []storedDestination, h hotel.Hotel,
) ([]*storedDestination, error) {
	regions, err := account.RegionsOf(ctx, q, h.Scope())
	if err != nil {
		return nil, err
	}

	var covering []*storedDestination
	for i := range all {
		covers, err := all[i].covers(ctx, q, h, regions)
		if err != nil {
			return nil, err
		}
		if covers {
			covering = append(covering, &all[i])
		}
	}
	return covering, nil
}

// DestinationNames gives the names of the destinations that some of the actor's deliveries went to.
func (s *Service) DestinationNames(
	ctx context.Context, actor account.Actor, of []Delivery,
) (map[ident.ID]string, error) {
	var ids []ident.ID
	for _, d := range of {
		ids = append(ids, d.Destination)
	}
	all, err := destinations.All(ctx, s.DB, actor.Scope(),
		`WHERE id = ANY($1) AND account_id = $account`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("naming destinations: %w", err)
	}

	names := map[ident.ID]string{}
	for _, d := range all {
		names[d.ID] = d.Name
	}
	return names, nil
}

// Destination finds one of the actor's destinations.
func (s *Service) Destination(ctx context.Context, actor account.Actor, id ident.ID) (Destination, error) {
	d, err := findDestination(ctx, s.DB, actor, account.Viewer, id)
	if err != nil {
		return Destination{}, err
	}
	return s.show(d), nil
}

func (s *Service) show(d *storedDestination) Destination {
	url, _ := s.Box.Open(d.sealedURL) // a damaged URL shows as none, and can be set again

	shown := d.Destination
	shown.MaskedURL = egress.Mask(url)
	return shown
}

// AddDestination creates a destination. It hears of a case that is already open when a check next sees it.
func (s *Service) AddDestination(
	ctx context.Context, actor account.Actor, input DestinationInput,
) (Destination, error) {
	if err := actor.Require(account.Admin); err != nil {
		return Destination{}, err
	}
	if !slices.Contains(Kinds, input.Kind) {
		return Destination{}, fault.Field("kind", "must be webhook, slack, teams, google_chat or email")
	}

	d := &storedDestination{Destination: Destination{ID: s.DB.NewID(), Kind: input.Kind}, account: actor.Account}
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		count, err := store.Value[int](ctx, tx, actor.Scope(),
			`SELECT count(*) FROM destinations WHERE account_id = $account AND NOT deleted`)
		if err != nil {
			return fmt.Errorf("counting the destinations: %w", err)
		}
		if count >= MaxDestinations {
			return fault.New(fault.Invalid, "an account may have at most %d destinations", MaxDestinations)
		}
		return s.saveDestination(ctx, tx, actor, d, input, "destination.added")
	})
	if err != nil {
		return Destination{}, err
	}
	return s.show(d), nil
}

// ChangeDestination replaces a destination's settings. Deliveries that are waiting go to its new address.
func (s *Service) ChangeDestination(
	ctx context.Context, actor account.Actor, id ident.ID, input DestinationInput,
) (Destination, error) {
	var changed Destination
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		d, err := findDestination(ctx, tx, actor, account.Admin, id)
		if err != nil {
			return err
		}
		if input.Kind != d.Kind {
			return fault.Field("kind", "cannot be changed; add another destination")
		}
		if err := s.saveDestination(ctx, tx, actor, d, input, "destination.changed"); err != nil {
			return err
		}

		changed = s.show(d)
		return nil
	})
	return changed, err
}

func (s *Service) saveDestination(
	ctx context.Context, tx *store.Tx, actor account.Actor,
	d *storedDestination, input DestinationInput, action account.Action,
) error {
	if err := s.applyInput(ctx, tx, actor, d, input); err != nil {
		return err
	}

	_, err := tx.Insert(ctx, `
		INSERT INTO destinations (id, account_id, email, kind, settings, sealed_url, sealed_header)
		VALUES ($1, $2, nullif($3, ''), $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET email = excluded.email, settings = $5, sealed_url = $6, sealed_header = $7`,
		d.ID, d.account, d.Email, d.Kind, store.JSON(&d.Settings), d.sealedURL, d.sealedHeader)
	if err != nil {
		return fmt.Errorf("storing a destination: %w", err)
	}
	return actor.Audit(ctx, tx, s.Now(), action, "%s: %s%s", d.Name, d.Email, s.show(d).MaskedURL)
}

// DeleteDestination erases a destination's secrets, and cancels what has not reached it.
func (s *Service) DeleteDestination(ctx context.Context, actor account.Actor, id ident.ID) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		d, err := findDestination(ctx, tx, actor, account.Admin, id)
		if err != nil {
			return err
		}

		_, err = tx.Exec(ctx, actor.Scope(), `
			UPDATE destinations SET deleted = TRUE, sealed_url = NULL, sealed_header = NULL
			WHERE id = $1 AND account_id = $account`, id)
		if err != nil {
			return fmt.Errorf("deleting a destination: %w", err)
		}

		_, err = tx.Exec(ctx, actor.Scope(), `
			UPDATE deliveries SET status = 'cancelled', failure = '', started_at = 0, catch_up_at = 0, finished_at = $2
			WHERE destination_id = $1 AND status IN ('pending', 'failed') AND account_id = $account`, id, s.Now())
		if err != nil {
			return fmt.Errorf("cancelling a destination's deliveries: %w", err)
		}

		_, err = tx.Exec(ctx, actor.Scope(),
			`DELETE FROM announced_cases WHERE hotel_id IN ($hotels) AND destination_id = $1`, id)
		if err != nil {
			return fmt.Errorf("forgetting a destination's cases: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "destination.deleted", "%s", d.Name)
	})
}
