package importer

import (
	"context"
	"errors"
	"io"
	"reflect"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/sheet"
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

const uploadColumns = "id, account_id, hotel_id, created_at, state, percent, failure, files, "

var uploads = store.Table[Upload]{
	Name: "uploads", Select: uploadColumns + "outcome",
	Columns: func(u *Upload) []any {
		return []any{&u.ID, &u.Account, &u.Hotel, &u.CreatedAt, &u.State, &u.Percent, &u.Failure, store.JSON(&u.Files), store.JSON(&u.Outcome)}
	},
}

// maxWaiting is how many of an account's uploads may wait, at their preview or to be imported.
const maxWaiting = 20

// Upload keeps files and previews them. One that would be refused is kept too, for the user to settle.
func (s *Service) Upload(ctx context.Context, actor account.Actor, hotelID ident.ID, files []File) (Upload, error) {
	if err := actor.Require(account.Member); err != nil {
		return Upload{}, err
	}
	u := Upload{ID: s.DB.NewID(), Account: actor.Account, Hotel: hotelID, CreatedAt: s.Now(), State: Previewed, Files: files}
	if err := s.preview(ctx, actor, &u); err != nil {
		return u, err
	}
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `
			DELETE FROM uploads WHERE account_id = $1 AND state = $2
			AND id NOT IN (SELECT id FROM uploads WHERE account_id = $1 AND state = $2 ORDER BY id DESC LIMIT $3)`, u.Account, Previewed, maxWaiting-1)
		if err == nil {
			_, err = tx.Insert(ctx, `INSERT INTO uploads (id, account_id, hotel_id, created_at, state, files, outcome) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
				u.ID, u.Account, u.Hotel, u.CreatedAt, u.State, store.JSON(&u.Files), store.JSON(&u.Outcome))
		}
		return err
	})
	for i := 0; i < len(files) && err == nil; i++ {
		err = s.keep(ctx, &u, i)
	}
	if err != nil {
		_, cleanup := s.DB.Exec(context.WithoutCancel(ctx), store.Unscoped, `DELETE FROM uploads WHERE id = $1`, u.ID)
		return u, errors.Join(err, cleanup)
	}
	return u, nil
}

// preview is a dry run in which a refused file is part of the outcome.
func (s *Service) preview(ctx context.Context, actor account.Actor, u *Upload) (err error) {
	u.Outcome, err = s.Import(ctx, actor, Request{Hotel: u.Hotel, Files: u.Files, DryRun: true})
	if u.Outcome.FirstRefused() >= 0 && fault.Is(err, fault.Invalid) {
		return nil
	}
	return err
}

// Get finds one of the actor's uploads.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Upload, error) {
	u, err := uploads.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND account_id = $2`, id, actor.Account)
	if err != nil {
		return u, store.OrMissing(err, "upload; one is kept for a day")
	}
	s.attach(ctx, &u)
	return u, actor.Require(account.Member)
}

// Recent is the latest uploads of a hotel or, with none, of the group, without their outcomes.
func (s *Service) Recent(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Upload, error) {
	if err := actor.Require(account.Member); err != nil {
		return nil, err
	}
	return store.All(ctx, s.DB, store.Unscoped, uploads.Columns,
		`SELECT `+uploadColumns+`NULL FROM uploads WHERE account_id = $1 AND hotel_id = $2 ORDER BY id DESC LIMIT 10`, actor.Account, hotelID)
}

// Correct changes what is said of one file, and previews again. Columns and Match add to what was said before.
// Other files of its layout are read in the same way.
func (s *Service) Correct(ctx context.Context, actor account.Actor, id ident.ID, file int, said Choices) (changed bool, err error) {
	u, err := s.Get(ctx, actor, id)
	if err != nil || u.State != Previewed {
		return false, err
	}
	if file < 0 || file >= len(u.Files) {
		return false, fault.Missing("file")
	}
	before := u.Files[file].Choices
	said.Match = overlay(before.Match, said.Match)
	if said = said.withLayoutOf(Choices{Options: sheet.Options{Columns: before.Columns}}); reflect.DeepEqual(said, before) {
		return false, nil
	}
	for i, f := range u.Outcome.Files {
		if other := &u.Files[i].Choices; f.Layout != "" && f.Layout == u.Outcome.Files[file].Layout {
			other.Columns, other.Direct, other.DateOrder, other.DecimalMark, other.Forget = said.Columns, said.Direct, said.DateOrder, said.DecimalMark, said.Forget
		}
	}
	u.Files[file].Choices = said
	if err := s.preview(ctx, actor, &u); err != nil {
		return false, err
	}
	_, err = s.DB.Exec(ctx, store.Unscoped, `UPDATE uploads SET files = $3, outcome = $4 WHERE id = $1 AND state = $2`, id, Previewed, store.JSON(&u.Files), store.JSON(&u.Outcome))
	return true, err
}

// Discard drops an upload that has only been previewed.
func (s *Service) Discard(ctx context.Context, actor account.Actor, id ident.ID) error {
	_, err := s.Get(ctx, actor, id)
	if err == nil {
		_, err = s.DB.Exec(ctx, store.Unscoped, `DELETE FROM uploads WHERE id = $1 AND state = $2`, id, Previewed)
	}
	return err
}

// partSize keeps each write of a file short.
const partSize = 1 << 20

func (s *Service) keep(ctx context.Context, u *Upload, file int) error {
	source, err := u.Files[file].Open()
	if err != nil {
		return err
	}
	defer source.Close()
	for part := 0; ; part++ {
		content, err := io.ReadAll(io.LimitReader(source, partSize))
		if err != nil || len(content) == 0 {
			return err
		}
		if _, err := s.DB.Insert(ctx, `INSERT INTO upload_parts (upload_id, file, part, content) VALUES ($1, $2, $3, $4)`, u.ID, file, part, content); err != nil {
			return err
		}
	}
}

// attach lets the files be opened from the database. A part that is missing fails the read.
func (s *Service) attach(ctx context.Context, u *Upload) {
	id := u.ID
	for i, file := range u.Files {
		u.Files[i].Open = func() (io.ReadCloser, error) {
			from, to := io.Pipe()
			go func() {
				var err error
				for part := int64(0); part*partSize < file.Size && err == nil; part++ {
					var content []byte
					if content, err = store.Value[[]byte](ctx, s.DB, store.Unscoped, `SELECT content FROM upload_parts WHERE upload_id = $1 AND file = $2 AND part = $3`, id, i, part); err == nil {
						_, err = to.Write(content)
					}
				}
				to.CloseWithError(store.OrMissing(err, "upload"))
			}()
			return from, nil
		}
	}
}
