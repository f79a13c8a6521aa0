package finding

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Changes is a page of what has changed since a cursor, each item as it is now.
//
// Transactions do not commit in the order in which they began, so neither a time nor an id can order changes
// without skipping one. Instead a change sets its row's change_number to zero. Each poll first gives such rows
// the account's next number, while it holds the account's counter. A row that is committed later can then only
// get a higher number than any cursor that has been handed out.
type Changes[T any] struct {
	Items  []T
	Cursor string // for the next poll
	More   bool   // the next poll may have items already
}

// ChangedFindings lists the actor's findings that have changed since a cursor. With none, it starts with all.
func (s *Service) ChangedFindings(ctx context.Context, actor account.Actor, page store.Page) (Changes[Finding], error) {
	return changesOf(ctx, s.DB, actor, findingTable, page)
}

// ChangedCases lists the actor's cases that have changed since a cursor. With none, it starts with all.
func (s *Service) ChangedCases(ctx context.Context, actor account.Actor, page store.Page) (Changes[Case], error) {
	if err := s.noteRemovedOwners(ctx, actor.Scope()); err != nil {
		return Changes[Case]{}, fmt.Errorf("noting the cases whose owner was removed: %w", err)
	}
	return changesOf(ctx, s.DB, actor, caseTable, page)
}

// noteRemovedOwners marks as changed the cases that the database left without an owner when a user was removed.
func (s *Service) noteRemovedOwners(ctx context.Context, scope store.Scope) error {
	const orphaned = `hotel_id IN ($hotels) AND was_owned AND owner_id IS NULL`

	found, err := store.Value[bool](ctx, s.DB, scope, `SELECT EXISTS (SELECT 1 FROM cases WHERE `+orphaned+`)`)
	if err != nil || !found {
		return err
	}
	_, err = s.DB.Exec(ctx, scope, `UPDATE cases SET was_owned = FALSE, change_number = 0 WHERE `+orphaned)
	return err
}

func changesOf[T any](
	ctx context.Context, db *store.DB, actor account.Actor, table store.Table[T], page store.Page,
) (Changes[T], error) {
	if err := actor.Require(account.Viewer); err != nil {
		return Changes[T]{}, err
	}
	after, err := parseChangeCursor(page.Cursor)
	if err != nil {
		return Changes[T]{}, err
	}

	numbered, err := numberChanges(ctx, db, actor.Scope(), table.Name)
	if err != nil {
		return Changes[T]{}, fmt.Errorf("numbering the changed %s: %w", table.Name, err)
	}

	type row struct {
		item   T
		number int64
	}
	columns := func(r *row) []any { return append(table.Columns(&r.item), &r.number) }

	rows, err := store.All(ctx, db, actor.Scope(), columns, `
		SELECT `+table.Select+`, change_number FROM `+table.Name+`
		WHERE hotel_id IN ($hotels) AND change_number <> 0
			AND change_number >= $1 AND (change_number > $1 OR id > $2)
		ORDER BY change_number, id LIMIT $3`, after.number, after.id, page.Size())
	if err != nil {
		return Changes[T]{}, fmt.Errorf("listing the changed %s: %w", table.Name, err)
	}

	changes := Changes[T]{More: len(rows) == page.Size() || numbered == numberedAtATime}
	for i := range rows {
		changes.Items = append(changes.Items, rows[i].item)
		after = changeCursor{number: rows[i].number, id: table.ID(&rows[i].item)}
	}
	changes.Cursor = after.String()
	return changes, nil
}

// numberedAtATime keeps the transaction short.
const numberedAtATime = store.MaxLimit

// numberChanges gives changed rows the account's next number, and counts them. A row that a check has locked
// is left for a later poll.
func numberChanges(ctx context.Context, db *store.DB, scope store.Scope, table string) (numbered int64, err error) {
	waiting, err := store.Value[bool](ctx, db, scope,
		`SELECT EXISTS (SELECT 1 FROM `+table+` WHERE hotel_id IN ($hotels) AND change_number = 0)`)
	if err != nil || !waiting {
		return 0, err
	}

	err = db.Write(ctx, func(tx *store.Tx) error {
		number, err := store.Value[int64](ctx, tx, scope, `
			INSERT INTO change_counters (account_id, last_number) VALUES ($account, 1)
			ON CONFLICT (account_id) DO UPDATE SET last_number = change_counters.last_number + 1
			RETURNING last_number`)
		if err != nil {
			return err
		}

		numbered, err = tx.Exec(ctx, scope, `
			UPDATE `+table+` SET change_number = $1
			WHERE id IN (
				SELECT id FROM `+table+` WHERE hotel_id IN ($hotels) AND change_number = 0
				LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED)`, number, numberedAtATime)
		return err
	})
	return numbered, err
}

// changeCursor is the last row that a poller was given.
type changeCursor struct {
	number int64
	id     ident.ID
}

func (c changeCursor) String() string { return strconv.FormatInt(c.number, 10) + "-" + c.id.String() }

func parseChangeCursor(text string) (changeCursor, error) {
	if text == "" {
		return changeCursor{number: 1}, nil
	}

	numberText, idText, _ := strings.Cut(text, "-")
	number, err := strconv.ParseInt(numberText, 10, 64)
	cursor := changeCursor{number: number, id: ident.Parse(idText)}
	if err != nil || number < 1 || cursor.String() != text {
		return changeCursor{}, fault.Field("cursor", "is not one that this list gave out")
	}
	return cursor, nil
}
