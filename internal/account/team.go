package account

import (
	"cmp"
	"context"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxUsers is how many users one account may have.
const MaxUsers = 1000

// User is one person in an account.
type User struct {
	ID      ident.ID `json:"id"`
	Email   string   `json:"email"`
	Role    Role     `json:"role" enum:"admin,member"`
	Invited bool     `json:"invited" doc:"They have not yet chosen a password."`
}

var users = store.Table[User]{
	Name: "users", Select: "id, email, role, invited",
	Columns: func(u *User) []any { return []any{&u.ID, &u.Email, &u.Role, &u.Invited} },
	ID:      func(u *User) ident.ID { return u.ID },
}

// Team pages through the account's users, newest first.
func (s *Service) Team(ctx context.Context, actor Actor, page store.Page) (store.List[User], error) {
	if err := actor.Require(Member); err != nil {
		return store.List[User]{}, err
	}
	var where store.Where
	where.And("account_id = ?", actor.Account)
	return users.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}

func checkRole(role Role) error {
	if role != Admin && role != Member {
		return fault.Field("role", "must be admin or member")
	}
	return nil
}

func addUser(ctx context.Context, tx *store.Tx, accountID ident.ID, user User) (_ User, err error) {
	user.ID = tx.NewID()
	if user.Email, err = ParseEmail(user.Email); err != nil {
		return user, err
	}
	added, err := tx.Insert(ctx, `INSERT INTO users (id, account_id, email, role, invited)
		SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM users WHERE account_id = $2) < $6`,
		user.ID, accountID, user.Email, user.Role, user.Invited, MaxUsers)
	switch {
	case store.IsDuplicate(err):
		err = fault.Field("email", "%s already belongs to a user", user.Email)
	case err == nil && added == 0:
		err = fault.New(fault.Invalid, "an account may have at most %d users", MaxUsers)
	}
	return user, err
}

// Invitation is a user who has yet to choose a password.
type Invitation struct {
	User
	Link string `json:"link,omitzero" doc:"Given if no e-mail could be sent: pass it on yourself. It works once, for seven days."`
}

// Invite adds a user and mails them a link. Inviting them again replaces an invitation that is still open.
func (s *Service) Invite(ctx context.Context, actor Actor, email string, role Role) (invitation Invitation, err error) {
	if err := cmp.Or(actor.Require(Admin), checkRole(role)); err != nil {
		return invitation, err
	}
	if email, err = ParseEmail(email); err != nil {
		return invitation, err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM users WHERE account_id = $1 AND email = $2 AND invited`, actor.Account, email); err != nil {
			return err
		}
		if invitation.User, err = addUser(ctx, tx, actor.Account, User{Email: email, Role: role, Invited: true}); err != nil {
			return err
		}
		if invitation.Link, err = s.addPasswordLink(ctx, tx, invitation.ID, invitationLife); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "user.invited", "%s as %s", email, role)
	})
	if err != nil || s.Mailer == nil {
		return invitation, err
	}
	if err := s.Mailer.Send(ctx, mail.Message{To: email, Subject: "You are invited to StayParity",
		Text: actor.Name + " has invited you to StayParity, which shows where sellers undercut your hotel.\n\n" +
			"Choose your password here, within seven days:\n\n" + invitation.Link + "\n"}); err != nil {
		s.Log.ErrorContext(ctx, "an invitation was not sent", "error", err)
	} else {
		invitation.Link = ""
	}
	return invitation, nil
}

// SetRole changes what a user and their tokens may do, at once.
func (s *Service) SetRole(ctx context.Context, actor Actor, id ident.ID, role Role) error {
	return s.changeUser(ctx, actor, id, func(tx *store.Tx, user User) error {
		if err := checkRole(role); err != nil || role == user.Role {
			return err
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE users SET role = $2 WHERE id = $1`, id, role); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "user.role_changed", "%s to %s", user.Email, role)
	})
}

// RemoveUser deletes a user with their sessions, tokens and links.
func (s *Service) RemoveUser(ctx context.Context, actor Actor, id ident.ID) error {
	return s.changeUser(ctx, actor, id, func(tx *store.Tx, user User) error {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM users WHERE id = $1`, id); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "user.removed", "%s", user.Email)
	})
}

// changeUser undoes a change that leaves no administrator. The lock keeps two from demoting each other at once.
func (s *Service) changeUser(ctx context.Context, actor Actor, id ident.ID, change func(*store.Tx, User) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := store.Value[ident.ID](ctx, tx, store.Unscoped, `SELECT id FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, actor.Account); err != nil {
			return err
		}
		user, err := users.One(ctx, tx, store.Unscoped, `WHERE id = $1 AND account_id = $2`, id, actor.Account)
		if err := cmp.Or(store.OrMissing(err, "user"), actor.Require(Admin)); err != nil {
			return err
		}
		if err := change(tx, user); err != nil {
			return err
		}
		kept, err := store.Value[bool](ctx, tx, store.Unscoped, `SELECT EXISTS (SELECT 1 FROM users WHERE account_id = $1 AND role = 'admin' AND NOT invited)`, actor.Account)
		if !kept {
			return cmp.Or(err, fault.New(fault.Invalid, "%s is the last administrator; make another one first", user.Email))
		}
		return nil
	})
}
