package importer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

type linkJob struct {
	Link ident.ID `json:"link"`
}

func (linkJob) Kind() string { return "import_link" }

// QueueDueLinks queues a read of each link whose time has come. One that is queued already is not queued again.
func (s *Service) QueueDueLinks(ctx context.Context) error {
	const atATime = 200

	due, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped,
		`SELECT id FROM import_links WHERE next_at <= $1 ORDER BY next_at LIMIT $2`, s.Now(), atATime)
	if err != nil {
		return fmt.Errorf("finding the links that are due: %w", err)
	}
	if len(due) == 0 {
		return nil
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		for _, id := range due {
			if err := s.Jobs.Enqueue(ctx, tx, linkJob{Link: id}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) readLink(ctx context.Context, job *river.Job[linkJob]) error {
	l, err := links.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND next_at <= $2`, job.Args.Link, s.Now())
	if errors.Is(err, sql.ErrNoRows) {
		return nil // it has been removed, or read
	}
	if err != nil {
		return fmt.Errorf("loading a link: %w", err)
	}
	if job.Attempt >= job.MaxAttempts {
		return s.noteRead(ctx, &l, Outcome{}, fault.New(fault.Invalid, "the import was cut short"))
	}

	outcome, err := s.importLink(ctx, &l)
	if errors.Is(err, errPause) {
		return river.JobSnooze(0)
	}
	return s.noteRead(context.WithoutCancel(ctx), &l, outcome, err)
}

func (s *Service) importLink(ctx context.Context, l *Link) (Outcome, error) {
	began := time.Now()
	spool, err := s.downloadLink(ctx, l)
	if err != nil {
		return Outcome{}, err
	}
	defer spool.Close()

	actor := account.System(l.account)
	actor.Name = "A link to " + l.Host
	return s.Import(ctx, actor, Request{
		Hotel:    l.Hotel,
		Files:    spool.Files,
		Progress: func(stage Stage, _ int) error { return s.pauseIfDue(stage, began) },
		link:     l.ID,
	})
}

func (s *Service) downloadLink(ctx context.Context, l *Link) (*Spool, error) {
	address, err := s.Box.Open(l.sealedURL)
	if err != nil {
		return nil, fmt.Errorf("unsealing a link: %w", err)
	}

	spool, err := s.download(ctx, address)
	if err != nil {
		return nil, err
	}
	if l.PriceList {
		spool.Files[0].Choices.DirectSource = parity.PriceList
	}
	return spool, nil
}

// noteRead sets the next read. After a failure it is in an hour, as the cause may have passed.
func (s *Service) noteRead(ctx context.Context, l *Link, outcome Outcome, failure error) error {
	now := s.Now()
	wait := time.Duration(l.EveryHours) * time.Hour
	problem := ""
	if failure != nil {
		wait = time.Hour
		problem = fault.Public(ctx, s.Log, failure).Message
	} else if !outcome.Repeated {
		l.ChangedAt = now
	}

	_, err := s.DB.Exec(ctx, l.scope(), `
		UPDATE import_links SET next_at = $2, read_at = $3, changed_at = $4, problem = $5
		WHERE account_id = $account AND id = $1`,
		l.ID, now.Add(wait), now, l.ChangedAt, problem)
	if err != nil {
		return fmt.Errorf("noting a link's read: %w", err)
	}
	return nil
}
