package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const postgresConnections = 16

func openPostgres(ctx context.Context, at Location) (*DB, error) {
	config, err := pgx.ParseConfig(at.URL)
	if err != nil {
		// The parser's own message can repeat the password.
		return nil, errors.New("the database URL is not of the form postgres://user:password@host:5432/name; " +
			"in the password, write @ / ? # % as %40 %2F %3F %23 %25")
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "stayparity"
	}

	db := &DB{dialect: Postgres}
	if db.ownsSessions, err = givesOwnSessions(ctx, config); err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}

	var options []stdlib.OptionOpenDB
	if db.ownsSessions {
		options = append(options, stdlib.OptionAfterConnect(setUpOwnSession))
	} else {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // names no statement
	}

	db.writer = stdlib.OpenDB(*config, options...)
	setPoolSize(db.writer, postgresConnections)
	db.reader = db.writer
	db.maintenance = stdlib.OpenDB(*config, options...)
	return db, nil
}

// dropIdleIfUnreachable keeps the connections that died with the database from each failing a request once it is back.
func (db *DB) dropIdleIfUnreachable(err error) {
	if db.dialect == Postgres && isUnreachable(err) {
		db.writer.SetMaxIdleConns(0)
		db.writer.SetMaxIdleConns(postgresConnections)
	}
}

const (
	stallCheckInterval = 3 * time.Second
	stalledAfter       = 15 * time.Second // far longer than a running node leaves a transaction waiting
)

// endStalledTransactions frees the locks of a node that was paused or cut off in the middle of a transaction.
// PostgreSQL's own time-out for idle transactions misses one that stopped halfway through sending a batch.
func (db *DB) endStalledTransactions(ctx context.Context, log *slog.Logger) {
	for chrono.Sleep(ctx, stallCheckInterval) == nil {
		ended, err := db.EndTransactionsStalledFor(ctx, stalledAfter)
		if err != nil {
			log.DebugContext(ctx, "stalled transactions were not looked for", "error", err)
		}
		if ended > 0 {
			log.WarnContext(ctx, "ended transactions of a node that has stalled", "transactions", ended)
		}
	}
}

// EndTransactionsStalledFor rolls back StayParity's transactions that have waited so long for their own node,
// while others wait for them. It spares the schema's lock, which is held for as long as a migration takes.
func (db *DB) EndTransactionsStalledFor(ctx context.Context, stalled time.Duration) (ended int, err error) {
	err = db.maintenance.QueryRowContext(ctx, `
		SELECT count(pg_terminate_backend(pid))
		FROM pg_stat_activity
		WHERE datname = current_database()
			AND application_name = current_setting('application_name')
			AND wait_event_type = 'Client'
			AND state_change < now() - make_interval(secs => $1)
			AND pid IN (
				SELECT unnest(pg_blocking_pids(pid))
				FROM pg_stat_activity
				WHERE wait_event_type = 'Lock' AND wait_event <> 'advisory'
			)`, stalled.Seconds()).Scan(&ended)
	return ended, err
}
