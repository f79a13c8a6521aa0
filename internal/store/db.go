// Package store opens the database and runs SQL on it. Each table's owner keeps its own queries, written once
// in PostgreSQL's spelling; dialect.go rewrites the little that SQLite spells otherwise.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Location says where the data is: at URL in PostgreSQL or, without one, in SQLite in Folder.
type Location struct {
	Folder string
	URL    string
}

// DB is an open, migrated database.
type DB struct {
	dialect Dialect
	writer  *sql.DB
	reader  *sql.DB // the same pool as writer on PostgreSQL
	ids     *ident.Source

	// SQLite only.
	file       string
	statements sync.Map            // a text → the writer's *sql.Stmt, or nil while that is being made
	keeping    sync.Mutex          // held while a statement is being made
	crowdsTurn *semaphore.Weighted // see WriteInTurn

	// PostgreSQL only.
	maintenance  *sql.DB // a connection that is free when all others wait for locks
	ownsSessions bool    // see session.go
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, at Location) (*DB, error) {
	if at.URL == "" {
		if err := requireNotMoved(at.Folder); err != nil {
			return nil, err
		}
	}
	return open(ctx, at)
}

// open takes a folder that has been moved too, so that a move can be repeated after a rehearsal.
func open(ctx context.Context, at Location) (*DB, error) {
	db, err := connect(ctx, at)
	if err != nil {
		return nil, err
	}

	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database: %w", err), db.Close())
	}
	return db, nil
}

func connect(ctx context.Context, at Location) (*DB, error) {
	if at.URL == "" {
		return openSQLite(at)
	}
	return openPostgres(ctx, at)
}

// prepare migrates the schema, and takes the number under which this process makes ids.
func (db *DB) prepare(ctx context.Context) error {
	if err := db.WithSchemaLock(ctx, db.migrate); err != nil {
		return err
	}

	return db.Write(ctx, func(tx *Tx) error {
		process, err := Value[int64](ctx, tx, Unscoped,
			`UPDATE installation SET processes = processes + 1 RETURNING processes`)
		if err != nil {
			return fmt.Errorf("numbering this process: %w", err)
		}
		db.ids = ident.NewSource(process)
		return nil
	})
}

// Maintain keeps the database healthy while a server runs, until ctx ends.
func (db *DB) Maintain(ctx context.Context, log *slog.Logger) {
	if db.dialect == SQLite {
		db.keepLogSmall(ctx, log)
		return
	}
	db.endStalledTransactions(ctx, log)
}

// Ping fails unless the database answers a query.
func (db *DB) Ping(ctx context.Context) error {
	_, err := Value[int64](ctx, db, Unscoped, `SELECT processes FROM installation`)
	return err
}

// Close ends all connections.
func (db *DB) Close() error {
	err := errors.Join(db.reader.Close(), db.writer.Close())

	// A connection that is making a statement closes only after that, and until then it locks the file.
	db.keeping.Lock()
	defer db.keeping.Unlock()

	if db.maintenance != nil {
		err = errors.Join(err, db.maintenance.Close())
	}
	return err
}

// Dialect says which database this is.
func (db *DB) Dialect() Dialect { return db.dialect }

// Pool is the connections that write, for libraries that bring their own SQL.
func (db *DB) Pool() *sql.DB { return db.writer }

// NewID is an id for a new row.
func (db *DB) NewID() ident.ID { return db.ids.New() }

func (db *DB) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if err := db.dialect.convertArguments(args); err != nil {
		return nil, err
	}

	rows, err := db.reader.QueryContext(db.dialect.statementContext(ctx), db.dialect.translate(query), args...)
	if err != nil {
		db.dropIdleIfUnreachable(err)
		return nil, err
	}
	return rows, nil
}

func setPoolSize(pool *sql.DB, size int) {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
}
