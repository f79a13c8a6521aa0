package importer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

type uploadJob struct {
	Upload ident.ID `json:"upload"`
}

func (uploadJob) Kind() string { return "import" }

// isRefusal reports an error that trying again would not cure.
func isRefusal(err error) bool {
	f, ok := errors.AsType[*fault.Error](err)
	return ok && slices.Contains([]fault.Kind{fault.Invalid, fault.TooLarge, fault.NotFound, fault.Forbidden}, f.Kind)
}

func (s *Service) importUpload(ctx context.Context, job *river.Job[uploadJob]) error {
	u, err := uploads.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND state = $2`, job.Args.Upload, Importing)
	if errors.Is(err, sql.ErrNoRows) {
		return nil // an earlier attempt has ended it
	}
	if err != nil {
		return fmt.Errorf("loading an upload: %w", err)
	}
	if job.Attempt > maxTries {
		return s.endUpload(ctx, &u, fault.New(fault.Invalid, "the import was cut short %d times", maxTries))
	}

	err = s.tryUpload(ctx, &u)
	switch {
	case errors.Is(err, errPause):
		return river.JobSnooze(0)
	case err == nil || isRefusal(err) || job.Attempt == maxTries:
		return s.endUpload(ctx, &u, err)
	default:
		return err
	}
}

func (s *Service) tryUpload(ctx context.Context, u *Upload) error {
	s.attachContents(ctx, u)
	deleted, err := s.leaveOutDeletedHotels(ctx, u)
	if err != nil {
		return err
	}

	u.Outcome, err = s.Import(ctx, *u.startedBy, Request{
		Hotel:    u.Hotel,
		Files:    u.Files,
		Remember: true,
		Progress: s.progressOf(ctx, u),
		id:       u.importID,
	})
	u.Outcome.DeletedHotels = append(deleted, u.Outcome.DeletedHotels...)
	return err
}

// leaveOutDeletedHotels keeps a hotel that was deleted since the preview from refusing the others' prices.
func (s *Service) leaveOutDeletedHotels(ctx context.Context, u *Upload) (names []string, err error) {
	hotels, err := hotel.All(ctx, s.DB, u.startedBy.Scope())
	if err != nil {
		return nil, fmt.Errorf("loading an upload's hotels: %w", err)
	}
	exists := map[ident.ID]bool{}
	for _, h := range hotels {
		exists[h.ID] = true
	}

	for i, previewed := range u.Outcome.Files {
		for _, h := range previewed.Hotels {
			if h.ID == 0 || exists[h.ID] {
				continue
			}

			choices := &u.Files[i].Choices
			choices.Match = overlay(choices.Match, map[string]string{h.Named: LeaveOut})
			if !slices.Contains(names, h.Name) {
				names = append(names, h.Name)
			}
		}
	}
	return names, nil
}

// progressOf writes the progress once a second at most.
func (s *Service) progressOf(ctx context.Context, u *Upload) func(Stage, int) error {
	const shareOfReading = 10

	began := time.Now()
	written := began
	return func(stage Stage, percent int) error {
		if err := s.pauseIfDue(stage, began); err != nil {
			return err
		}
		if time.Since(written) < time.Second {
			return nil
		}
		written = time.Now()

		overall := percent * shareOfReading / 100
		if stage == StageStoring {
			overall = shareOfReading + percent*(100-shareOfReading)/100
		}
		_, err := s.DB.Exec(ctx, u.scope(),
			`UPDATE uploads SET percent = $2 WHERE account_id = $account AND id = $1 AND percent < $2`, u.ID, overall)
		return err
	}
}

// endUpload stores the outcome, and deletes the uploaded files.
func (s *Service) endUpload(ctx context.Context, u *Upload, failure error) error {
	u.State = Imported
	if failure != nil {
		u.State = Failed
		u.Failure = fault.Public(ctx, s.Log, failure).Message
	}

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, u.scope(), `
			UPDATE uploads SET state = $3, failure = $4, outcome = $5
			WHERE account_id = $account AND id = $1 AND state = $2`,
			u.ID, Importing, u.State, u.Failure, store.JSON(&u.Outcome))
		if err != nil {
			return err
		}

		_, err = tx.Exec(ctx, u.scope(), `
			DELETE FROM upload_parts
			WHERE upload_id IN (SELECT id FROM uploads WHERE account_id = $account AND id = $1)`, u.ID)
		return err
	})
	if err != nil {
		return fmt.Errorf("ending an upload: %w", err)
	}
	return nil
}
