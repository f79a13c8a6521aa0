package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Team pages through the account's users, newest first.
func (s *Service) Team(ctx context.Context, actor Actor, page store.Page) (store.List[User], error) {
	if err := actor.Require(Viewer); err != nil {
		return store.List[User]{}, err
	}

	var where store.Where
	where.And("account_id = $account")
	team, err := users.List(ctx, s.DB, actor.Scope(), where, store.Order{}, page)
	if err != nil {
		return store.List[User]{}, err
	}

	var selections []*Selection
	for i := range team.Items {
		selections = append(selections, &team.Items[i].Selection)
	}
	if err := DropDeleted(ctx, s.DB, actor.Account, selections...); err != nil {
		return store.List[User]{}, err
	}

	for i := range team.Items {
		user := &team.Items[i]
		user.BeyondReach = !actor.Covers(user.Selection)
		user.Selection = user.VisibleTo(actor)
	}
	return team, nil
}

// ManagedUser finds a user whom the actor may change.
func (s *Service) ManagedUser(ctx context.Context, actor Actor, id ident.ID) (User, error) {
	return findManagedUser(ctx, s.DB, actor, id)
}

func findManagedUser(ctx context.Context, q store.Querier, actor Actor, id ident.ID) (User, error) {
	user, err := findUser(ctx, q, actor, id)
	if err != nil {
		return User{}, err
	}
	if err := actor.Require(Admin); err != nil {
		return User{}, err
	}
	if !actor.Covers(user.Selection) {
		return User{}, fault.New(fault.Forbidden, "%s reaches hotels that you do not", user.Email)
	}
	return user, nil
}

// SetRole changes what a user and their tokens may do, at once.
func (s *Service) SetRole(ctx context.Context, actor Actor, id ident.ID, role Role) error {
	return s.changeUser(ctx, actor, id, func(tx *store.Tx, user User) error {
		if err := checkUserRole(role); err != nil {
			return err
		}
		if role == user.Role {
			return nil
		}

		_, err := tx.Exec(ctx, actor.Scope(),
			`UPDATE users SET role = $2 WHERE account_id = $account AND id = $1`, id, role)
		if err != nil {
			return fmt.Errorf("changing a role: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "user.role_changed", "%s to %s", user.Email, role)
	})
}

// SetHotels changes which hotels a user and their tokens reach, at once.
func (s *Service) SetHotels(ctx context.Context, actor Actor, id ident.ID, wanted Selection) error {
	return s.changeUser(ctx, actor, id, func(tx *store.Tx, user User) error {
		selection, err := Grant(ctx, tx, actor, wanted)
		if err != nil {
			return err
		}

		_, err = tx.Exec(ctx, actor.Scope(),
			`UPDATE users SET selection = $2 WHERE account_id = $account AND id = $1`, id, store.JSON(&selection))
		if err != nil {
			return fmt.Errorf("changing a user's hotels: %w", err)
		}

		reach := "all hotels"
		if !selection.IsAll() {
			reach = fmt.Sprintf("regions: %d, hotels: %d", len(selection.Regions), len(selection.Hotels))
		}
		return actor.Audit(ctx, tx, s.Now(), "user.hotels_changed", "%s, %s", user.Email, reach)
	})
}

// RemoveUser deletes a user with their sessions, tokens and links, and ends all mail to their address.
func (s *Service) RemoveUser(ctx context.Context, actor Actor, id ident.ID) error {
	return s.changeUser(ctx, actor, id, func(tx *store.Tx, user User) error {
		_, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM users WHERE account_id = $account AND id = $1`, id)
		if err != nil {
			return fmt.Errorf("deleting a user: %w", err)
		}
		if err := deleteAddress(ctx, tx, actor, user.Email); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "user.removed", "%s", user.Email)
	})
}

// changeUser makes a change, unless it leaves the account without an administrator of all hotels.
func (s *Service) changeUser(ctx context.Context, actor Actor, id ident.ID, change func(*store.Tx, User) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		// Without the lock, two administrators could demote each other at the same moment.
		if err := lockAccount(ctx, tx, actor); err != nil {
			return err
		}
		user, err := findManagedUser(ctx, tx, actor, id)
		if err != nil {
			return err
		}

		if err := change(tx, user); err != nil {
			return err
		}

		admins, err := store.Value[int](ctx, tx, actor.Scope(), `
			SELECT count(*) FROM users
			WHERE account_id = $account AND role = 'admin' AND selection = '{}' AND NOT invited`)
		if err != nil {
			return fmt.Errorf("counting the administrators: %w", err)
		}
		if admins == 0 {
			return fault.New(fault.Invalid, "%s is the last administrator of all hotels; make another one first",
				user.Email)
		}
		return nil
	})
}
