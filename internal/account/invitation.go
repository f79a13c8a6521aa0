package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

// Invitee is whom to invite, and to what.
type Invitee struct {
	Email string `json:"email"`
	Role  Role   `json:"role" enum:"admin,member,viewer"`
	Selection
}

// Invitation is a user who has yet to sign in.
type Invitation struct {
	User
	Link string `json:"link,omitzero" doc:"Given if no e-mail was sent: pass it on. It works once, for seven days."`
}

// Invite adds a user and mails them a link. Inviting them again replaces an invitation that is still open.
func (s *Service) Invite(ctx context.Context, actor Actor, invitee Invitee) (Invitation, error) {
	if err := actor.Require(Admin); err != nil {
		return Invitation{}, err
	}
	if err := checkUserRole(invitee.Role); err != nil {
		return Invitation{}, err
	}
	email, err := ParseEmail(invitee.Email)
	if err != nil {
		return Invitation{}, err
	}
	selection, err := Grant(ctx, s.DB, actor, invitee.Selection)
	if err != nil {
		return Invitation{}, err
	}

	invitation := Invitation{User: User{
		ID:        s.DB.NewID(),
		Email:     email,
		Role:      invitee.Role,
		Invited:   true,
		AllHotels: selection.IsAll(),
		Selection: selection,
	}}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if invitation.ID, err = saveInvitedUser(ctx, tx, actor, invitation.User); err != nil {
			return err
		}
		if invitation.Link, err = s.addPasswordLink(ctx, tx, invitation.ID, invitationLife); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "user.invited", "%s as %s", email, invitee.Role)
	})
	if err != nil {
		return Invitation{}, err
	}

	if s.mailInvitation(ctx, actor, invitation) {
		invitation.Link = ""
	}
	return invitation, nil
}

// saveInvitedUser adds a user. One whose invitation is still open is changed instead, and so keeps their id
// and their cases, but not their earlier links.
func saveInvitedUser(ctx context.Context, tx *store.Tx, actor Actor, user User) (ident.ID, error) {
	open, err := store.Values[ident.ID](ctx, tx, actor.Scope(),
		`SELECT id FROM users WHERE account_id = $account AND email = $1 AND invited FOR NO KEY UPDATE`, user.Email)
	if err != nil {
		return 0, fmt.Errorf("finding an open invitation: %w", err)
	}
	if len(open) == 0 {
		return user.ID, addUser(ctx, tx, actor.Account, user)
	}

	earlier, err := findUser(ctx, tx, actor, open[0])
	if err != nil {
		return 0, err
	}
	if !actor.Covers(earlier.Selection) {
		return 0, fault.Field("email", "%s is already invited to hotels that you do not reach", user.Email)
	}

	_, err = tx.Exec(ctx, actor.Scope(),
		`UPDATE users SET role = $2, selection = $3 WHERE account_id = $account AND id = $1`,
		earlier.ID, user.Role, store.JSON(&user.Selection))
	if err != nil {
		return 0, fmt.Errorf("changing an invitation: %w", err)
	}
	if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM links WHERE user_id = $1`, earlier.ID); err != nil {
		return 0, fmt.Errorf("ending an invitation's links: %w", err)
	}
	return earlier.ID, nil
}

// mailInvitation reports whether the mail server took the invitation.
func (s *Service) mailInvitation(ctx context.Context, inviter Actor, invitation Invitation) (sent bool) {
	if s.Mailer == nil {
		return false
	}

	text := fmt.Sprintf("%s has invited you to StayParity, which shows where sellers undercut your hotel.\n\n"+
		"Accept here, within seven days:\n\n%s\n", inviter.Name, invitation.Link)
	err := s.Mailer.Send(ctx, mail.Message{To: invitation.Email, Subject: "You are invited to StayParity", Text: text})
	if err != nil {
		s.Log.ErrorContext(ctx, "an invitation was not sent", "error", err)
		return false
	}
	return true
}
