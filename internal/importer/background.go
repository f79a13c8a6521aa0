package importer

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

const (
	lease       = time.Minute // renewed with each sign of progress
	maxAttempts = 5           // a file that brings its node down must not do so for ever
	keepUploads = 24 * time.Hour
)

type importJob struct {
	Upload ident.ID `json:"upload"`
}

func (importJob) Kind() string { return "import" }

func (s *Service) handleUploads() {
	jobs.Handle(s.Jobs, 8, s.work)
	s.Jobs.Every("tend uploads", time.Minute, s.PruneUploads)
}

// Start imports an upload in the background, and remembers its corrections. Asked twice, it starts once.
func (s *Service) Start(ctx context.Context, actor account.Actor, id ident.ID) error {
	u, err := s.Get(ctx, actor, id)
	if err != nil {
		return err
	}
	if u.Outcome.FirstRefused() >= 0 {
		return fault.New(fault.Invalid, "nothing is imported while a file has a problem")
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		waiting, err := store.Value[int](ctx, tx, store.Unscoped, `SELECT count(*) FROM uploads WHERE account_id = $1 AND state = $2`, u.Account, Importing)
		if err != nil {
			return err
		}
		if waiting >= maxWaiting {
			return fault.New(fault.TooMany, "%d imports are under way; wait for one to end", waiting)
		}
		started, err := tx.Exec(ctx, store.Unscoped, `UPDATE uploads SET state = $2 WHERE id = $1 AND state = $3`, id, Importing, Previewed)
		if err != nil || started == 0 {
			return err
		}
		return s.Jobs.Enqueue(ctx, tx, importJob{id})
	})
}

// PruneUploads takes up the imports of nodes that have stopped, and drops old uploads.
func (s *Service) PruneUploads(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM uploads WHERE created_at < $1 AND state <> $2`, s.Now().Add(-keepUploads), Importing); err != nil {
			return err
		}
		orphans, err := store.Values[ident.ID](ctx, tx, store.Unscoped, `SELECT id FROM uploads WHERE state = $1 AND held_until < $2`, Importing, s.Now())
		for i := 0; i < len(orphans) && err == nil; i++ {
			err = s.Jobs.Enqueue(ctx, tx, importJob{orphans[i]})
		}
		return err
	})
}

var errStopping = errors.New("the server is stopping")

func (s *Service) work(ctx context.Context, job importJob) error {
	ctx = context.WithoutCancel(ctx) // an import may outlast a job's time; it ends by errStopping
	if _, running := s.running.LoadOrStore(job.Upload, true); running {
		return nil // it has been waiting for its turn for longer than a lease
	}
	defer s.running.Delete(job.Upload)
	var attempts int
	err := s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		attempts, err = store.Value[int](ctx, tx, store.Unscoped, `UPDATE uploads SET held_until = $4, attempts = attempts + 1 WHERE id = $1 AND state = $2 AND held_until < $3 RETURNING attempts`,
			job.Upload, Importing, s.Now(), s.Now().Add(lease))
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil // another node has it
	}
	u, loadErr := uploads.One(ctx, s.DB, store.Unscoped, `WHERE id = $1`, job.Upload)
	if err := errors.Join(err, loadErr); err != nil {
		return err
	}
	if attempts > maxAttempts {
		return s.end(ctx, &u, fault.New(fault.Invalid, "the import was cut short %d times", maxAttempts))
	}
	s.attach(ctx, &u)
	u.Outcome, err = s.Import(ctx, account.System(u.Account), Request{Hotel: u.Hotel, Files: u.Files, Remember: true, Progress: s.progressOf(ctx, u.ID)})
	if errors.Is(err, errStopping) || fault.Is(err, fault.Unavailable) {
		_, err = s.DB.Exec(ctx, store.Unscoped, `UPDATE uploads SET held_until = 0, attempts = attempts - 1 WHERE id = $1`, u.ID)
		return err
	}
	return s.end(ctx, &u, err)
}

func (s *Service) progressOf(ctx context.Context, id ident.ID) func(Stage, int) error {
	const readingShare = 10
	written := s.Now()
	return func(stage Stage, percent int) error {
		if s.Jobs.Stopping() {
			return errStopping
		}
		if s.Now().Sub(written) < time.Second {
			return nil
		}
		overall := percent * readingShare / 100
		if written = s.Now(); stage == StageStoring {
			overall = readingShare + percent*(100-readingShare)/100
		}
		_, err := s.DB.Exec(ctx, store.Unscoped, `UPDATE uploads SET percent = $2, held_until = $3 WHERE id = $1`, id, overall, written.Add(lease))
		return err
	}
}

// end lets the files go.
func (s *Service) end(ctx context.Context, u *Upload, failure error) error {
	if u.State = Imported; failure != nil {
		u.State, u.Failure = Failed, fault.Public(ctx, s.Log, failure).Message
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE uploads SET state = $3, failure = $4, outcome = $5 WHERE id = $1 AND state = $2`, u.ID, Importing, u.State, u.Failure, store.JSON(&u.Outcome))
		if err == nil {
			_, err = tx.Exec(ctx, store.Unscoped, `DELETE FROM upload_parts WHERE upload_id = $1`, u.ID)
		}
		return err
	})
}
