package cases

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// CaseChange is what a user changes of a case, as typed. A nil field stays, and an empty one is cleared.
type CaseChange struct {
	Owner       *string `json:"owner,omitzero" doc:"The e-mail address or id of one of the account's users; empty for none."`
	FollowUp    *string `json:"followUp,omitzero" example:"2027-03-12" doc:"A date; empty for none."`
	TestBooking *string `json:"testBooking,omitzero" maxLength:"200" doc:"A test booking's reference; empty for none."`
}

// Change sets a case's owner, follow-up date or test booking.
func (s *Service) Change(ctx context.Context, actor account.Actor, id ident.ID, change CaseChange) (Case, error) {
	if _, err := s.Findings.Case(ctx, actor, id); err != nil {
		return Case{}, err
	}
	owner, err := s.ownerNamed(ctx, actor, typed(change.Owner))
	if err != nil {
		return Case{}, err
	}
	var followUp chrono.Date
	if text := typed(change.FollowUp); text != "" {
		if followUp, err = chrono.ParseDate(text); err != nil {
			return Case{}, fault.Field("followUp", "%v", err)
		}
	}
	booking := typed(change.TestBooking)
	if err := fault.CheckName("testBooking", booking); err != nil && booking != "" {
		return Case{}, err
	}
	_, err = s.DB.Exec(ctx, store.Unscoped, `
		UPDATE cases SET owner_id = CASE WHEN $2 THEN (SELECT id FROM users WHERE id = $3) ELSE owner_id END,
			follow_up = CASE WHEN $4 THEN $5 ELSE follow_up END, test_booking = CASE WHEN $6 THEN $7 ELSE test_booking END
		WHERE id = $1`, id, change.Owner != nil, owner, change.FollowUp != nil, followUp, change.TestBooking != nil, booking)
	if err != nil {
		return Case{}, err
	}
	return s.Get(ctx, actor, id)
}

func typed(text *string) string {
	if text == nil {
		return ""
	}
	return strings.TrimSpace(*text)
}

func (s *Service) ownerNamed(ctx context.Context, actor account.Actor, name string) (ident.ID, error) {
	if name == "" {
		return 0, nil
	}
	email, _ := account.ParseEmail(name) // empty, which no user has, if it is an id
	id, err := store.Value[ident.ID](ctx, s.DB, store.Unscoped, `SELECT id FROM users WHERE account_id = $1 AND (email = $2 OR id = $3)`, actor.Account, email, ident.Parse(name))
	if errors.Is(err, sql.ErrNoRows) {
		return 0, fault.Field("owner", "%.100q is not a user of this account", name)
	}
	return id, err
}

// CaseNote is something that a user wrote on a case.
type CaseNote struct {
	ID        ident.ID       `json:"id"`
	Author    string         `json:"author"`
	WrittenAt chrono.Instant `json:"writtenAt"`
	Text      string         `json:"text"`
}

var notes = store.Table[CaseNote]{
	Name: "case_notes", Select: "id, author, written_at, body",
	Columns: func(n *CaseNote) []any { return []any{&n.ID, &n.Author, &n.WrittenAt, &n.Text} },
	ID:      func(n *CaseNote) ident.ID { return n.ID },
}

// AddNote writes a note on a case, in the actor's name.
func (s *Service) AddNote(ctx context.Context, actor account.Actor, id ident.ID, text string) (CaseNote, error) {
	if _, err := s.Findings.Case(ctx, actor, id); err != nil {
		return CaseNote{}, err
	}
	note := CaseNote{s.DB.NewID(), actor.Name, s.Now(), strings.TrimSpace(text)}
	if note.Text == "" {
		return CaseNote{}, fault.Field("text", "must not be empty")
	}
	if err := fault.CheckNote("text", note.Text); err != nil {
		return CaseNote{}, err
	}
	_, err := s.DB.Insert(ctx, `INSERT INTO case_notes (id, case_id, author, written_at, body) VALUES ($1, $2, $3, $4, $5)`,
		note.ID, id, note.Author, note.WrittenAt, note.Text)
	return note, err
}

// Notes pages through a case's notes, newest first.
func (s *Service) Notes(ctx context.Context, actor account.Actor, id ident.ID, page store.Page) (store.List[CaseNote], error) {
	if _, err := s.Findings.Case(ctx, actor, id); err != nil {
		return store.List[CaseNote]{}, err
	}
	var where store.Where
	where.And("case_id = ?", id)
	return notes.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}
