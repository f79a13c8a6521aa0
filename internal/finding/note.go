package finding

import (
	"context"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Note is something that a user wrote on a case.
type Note struct {
	ID        ident.ID
	Author    string
	WrittenAt chrono.Instant
	Text      string
}

var noteTable = store.Table[Note]{
	Name:    "case_notes",
	Select:  "id, author, written_at, body",
	Columns: func(n *Note) []any { return []any{&n.ID, &n.Author, &n.WrittenAt, &n.Text} },
	ID:      func(n *Note) ident.ID { return n.ID },
}

// AddNote writes a note on a case, in the actor's name.
func (s *Service) AddNote(ctx context.Context, actor account.Actor, caseID ident.ID, text string) (Note, error) {
	if _, err := findCase(ctx, s.DB, actor, account.Member, caseID); err != nil {
		return Note{}, err
	}

	note := Note{ID: s.DB.NewID(), Author: actor.Name, WrittenAt: s.Now(), Text: strings.TrimSpace(text)}
	if note.Text == "" {
		return Note{}, fault.Field("text", "must not be empty")
	}
	if err := fault.CheckNote("text", note.Text); err != nil {
		return Note{}, err
	}

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		// The case counts its notes, so it has changed too.
		_, err := tx.Exec(ctx, actor.Scope(), `UPDATE cases SET change_number = 0 WHERE id = $1 AND `+inScope, caseID)
		if err != nil {
			return err
		}

		_, err = tx.Insert(ctx,
			`INSERT INTO case_notes (id, case_id, author, written_at, body) VALUES ($1, $2, $3, $4, $5)`,
			note.ID, caseID, note.Author, note.WrittenAt, note.Text)
		return err
	})
	if err != nil {
		return Note{}, fmt.Errorf("adding a note: %w", err)
	}
	return note, nil
}

// Notes pages through a case's notes, newest first.
func (s *Service) Notes(
	ctx context.Context, actor account.Actor, caseID ident.ID, page store.Page,
) (store.List[Note], error) {
	if _, err := s.Case(ctx, actor, caseID); err != nil {
		return store.List[Note]{}, err
	}

	var where store.Where
	where.And("case_id = (SELECT id FROM cases WHERE id = ? AND "+inScope+")", caseID)
	return noteTable.List(ctx, s.DB, actor.Scope(), where, store.Order{}, page)
}
