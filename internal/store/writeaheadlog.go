package store

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	maxLogBytes      = 32 << 20
	logCheckInterval = 200 * time.Millisecond
	// Writes wait while the log is emptied, so after a long read has thwarted that, they get some time to themselves.
	restAfterThwarted = 5 * time.Second
)

// keepLogSmall empties the write-ahead log when it has grown. SQLite starts the log afresh only at a moment
// when nobody reads from it, and under reads that overlap, such a moment never comes by itself.
func (db *DB) keepLogSmall(ctx context.Context, log *slog.Logger) {
	for wait := logCheckInterval; chrono.Sleep(ctx, wait) == nil; {
		wait = logCheckInterval

		info, err := os.Stat(db.file + "-wal")
		if err != nil || info.Size() <= maxLogBytes {
			continue
		}

		emptied, err := db.emptyLog(ctx)
		if err != nil && ctx.Err() == nil {
			log.WarnContext(ctx, "the write-ahead log was not emptied", "error", err)
		}
		if !emptied {
			wait = restAfterThwarted
		}
	}
}

// emptyLog takes the writer's connection, and waits up to a second for the reads in hand to end.
func (db *DB) emptyLog(ctx context.Context) (emptied bool, err error) {
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()

	ctx = context.WithoutCancel(ctx)
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 1000`); err != nil {
		return false, err
	}

	var thwarted bool
	var pages, pagesCopied int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&thwarted, &pages, &pagesCopied)

	_, restoreErr := conn.ExecContext(ctx, `PRAGMA busy_timeout = 30000`)
	return err == nil && !thwarted, errors.Join(err, restoreErr)
}
