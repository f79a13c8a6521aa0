package importer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Upload is files that are kept in the database while a user looks at their preview, and then imported in
// the background.
type Upload struct {
	ID        ident.ID
	Account   ident.ID
	Hotel     ident.ID // zero for a group's
	CreatedAt chrono.Instant
	State     State
	Percent   int
	Failure   string
	Files     []File
	Outcome   Outcome // of a dry run, until it is imported

	// Set when the import is started.
	importID  ident.ID
	startedBy *account.Actor
}

// State is how far an upload has come.
type State string

// The states.
const (
	Previewed State = "previewed"
	Importing State = "importing"
	Imported  State = "imported"
	Failed    State = "failed"
)

const (
	// maxWaiting is how many of an account's uploads may wait at their preview, and how many to be imported.
	maxWaiting = 20

	keepUploads = 24 * time.Hour
)

const uploadColumns = "id, account_id, hotel_id, created_at, state, percent, failure, import_id, started_by, files"

var uploads = store.Table[Upload]{
	Name:   "uploads",
	Select: uploadColumns + ", outcome",
	Columns: func(u *Upload) []any {
		return []any{
			&u.ID, &u.Account, &u.Hotel, &u.CreatedAt, &u.State, &u.Percent, &u.Failure,
			&u.importID, store.JSON(&u.startedBy), store.JSON(&u.Files), store.JSON(&u.Outcome),
		}
	},
}

// isVisible keeps a group's upload to the user $1 who made it, since its preview shows the hotels that she reaches.
const isVisible = `account_id = $account AND (hotel_id IN ($hotels) OR (hotel_id = 0 AND user_id = $1))`

func (u *Upload) scope() store.Scope {
	return store.AccountScope(u.Account)
}

// Upload keeps files and previews them. One that would be refused is kept too, for the user to settle.
func (s *Service) Upload(ctx context.Context, actor account.Actor, hotelID ident.ID, files []File) (Upload, error) {
	if err := actor.Require(account.Member); err != nil {
		return Upload{}, err
	}

	u := Upload{
		ID:        s.DB.NewID(),
		Account:   actor.Account,
		Hotel:     hotelID,
		CreatedAt: s.Now(),
		State:     Previewed,
		Files:     files,
	}
	if err := s.preview(ctx, actor, &u); err != nil {
		return Upload{}, err
	}
	if err := s.insertUpload(ctx, actor, &u); err != nil {
		return Upload{}, fmt.Errorf("saving an upload: %w", err)
	}

	if err := s.saveContents(ctx, &u); err != nil {
		_, cleanup := s.DB.Exec(context.WithoutCancel(ctx), u.scope(),
			`DELETE FROM uploads WHERE account_id = $account AND id = $1`, u.ID)
		return Upload{}, errors.Join(err, cleanup)
	}
	return u, nil
}

// insertUpload makes room by dropping the account's oldest preview.
func (s *Service) insertUpload(ctx context.Context, actor account.Actor, u *Upload) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, u.scope(), `
			DELETE FROM uploads
			WHERE account_id = $account AND state = $1 AND id NOT IN (
				SELECT id FROM uploads WHERE account_id = $account AND state = $1 ORDER BY id DESC LIMIT $2)`,
			Previewed, maxWaiting-1)
		if err != nil {
			return err
		}

		_, err = tx.Insert(ctx, `
			INSERT INTO uploads (id, account_id, hotel_id, user_id, created_at, state, files, outcome)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			u.ID, u.Account, u.Hotel, actor.User, u.CreatedAt, u.State, store.JSON(&u.Files), store.JSON(&u.Outcome))
		return err
	})
}

// Get finds an upload that the actor may see.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Upload, error) {
	u, err := uploads.One(ctx, s.DB, actor.Scope(), `WHERE `+isVisible+` AND id = $2`, actor.User, id)
	if err != nil {
		return Upload{}, store.OrMissing(err, "upload; one is kept for a day")
	}

	s.attachContents(ctx, &u)
	return u, actor.Require(account.Member)
}

// Unfinished lists the latest uploads that are not imported, of a hotel or, with none, of the group.
// It leaves out their outcomes.
func (s *Service) Unfinished(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Upload, error) {
	if err := actor.Require(account.Member); err != nil {
		return nil, err
	}

	all, err := store.All(ctx, s.DB, actor.Scope(), uploads.Columns, `
		SELECT `+uploadColumns+`, NULL FROM uploads
		WHERE `+isVisible+` AND hotel_id = $2 AND state <> $3
		ORDER BY id DESC LIMIT 10`, actor.User, hotelID, Imported)
	if err != nil {
		return nil, fmt.Errorf("listing uploads: %w", err)
	}
	return all, nil
}

// Discard drops an upload that has only been previewed. It reports false for one whose import has started.
func (s *Service) Discard(ctx context.Context, actor account.Actor, id ident.ID) (bool, error) {
	u, err := s.Get(ctx, actor, id)
	if err != nil {
		return false, err
	}

	dropped, err := s.DB.Exec(ctx, u.scope(),
		`DELETE FROM uploads WHERE account_id = $account AND id = $1 AND state = $2`, id, Previewed)
	if err != nil {
		return false, fmt.Errorf("discarding an upload: %w", err)
	}
	return dropped > 0, nil
}

// Start imports an upload in the background, and remembers its corrections. Asked twice, it starts once.
func (s *Service) Start(ctx context.Context, actor account.Actor, id ident.ID) error {
	u, err := s.Get(ctx, actor, id)
	if err != nil || u.State != Previewed {
		return err
	}
	if u.Outcome.FirstRefused() >= 0 {
		return fault.New(fault.Invalid, "nothing is imported while a file has a problem")
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		waiting, err := store.Value[int](ctx, tx, u.scope(),
			`SELECT count(*) FROM uploads WHERE account_id = $account AND state = $1`, Importing)
		if err != nil {
			return fmt.Errorf("counting the imports under way: %w", err)
		}
		if waiting >= maxWaiting {
			return fault.New(fault.TooMany, "%d imports are under way; wait for one to end", waiting)
		}

		started, err := tx.Exec(ctx, u.scope(), `
			UPDATE uploads SET state = $3, import_id = $4, started_by = $5
			WHERE account_id = $account AND id = $1 AND state = $2`,
			id, Previewed, Importing, tx.NewID(), store.JSON(&actor))
		if err != nil {
			return fmt.Errorf("starting an upload's import: %w", err)
		}
		if started == 0 {
			return nil
		}
		return s.Jobs.Enqueue(ctx, tx, uploadJob{Upload: id})
	})
}

// PruneUploads drops the uploads of more than a day ago. One that is being imported may outlast a stopped server.
func (s *Service) PruneUploads(ctx context.Context) error {
	_, err := s.DB.Exec(ctx, store.Unscoped,
		`DELETE FROM uploads WHERE created_at < $1 AND state <> $2`, s.Now().Add(-keepUploads), Importing)
	if err != nil {
		return fmt.Errorf("dropping old uploads: %w", err)
	}
	return nil
}
