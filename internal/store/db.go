// Package store opens the database and runs SQL on it. Each feature keeps its own queries, written once
// in PostgreSQL's spelling; dialect.go holds all that differs for SQLite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Location says where the data is: at URL in PostgreSQL or, without one, in SQLite in Folder.
type Location struct {
	Folder string
	URL    string
}

// DB is an open, migrated database.
type DB struct {
	dialect        Dialect
	writer, reader *sql.DB // one pool on PostgreSQL
	lockFile       string  // SQLite only
	ids            *ident.Source
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, at Location) (*DB, error) {
	open := openSQLite
	if at.URL != "" {
		open = openPostgres
	}
	db, err := open(at)
	if err != nil {
		return nil, err
	}
	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database: %w", err), db.Close())
	}
	return db, nil
}

func (db *DB) prepare(ctx context.Context) error {
	if err := db.Alone(ctx, db.migrate); err != nil {
		return err
	}
	return db.Write(ctx, func(tx *Tx) error {
		process, err := Value[int64](ctx, tx, Unscoped, `UPDATE installation SET processes = processes + 1 RETURNING processes`)
		db.ids = ident.NewSource(process)
		return err
	})
}

func setPoolSize(pool *sql.DB, size int) {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
}

// Close ends all connections.
func (db *DB) Close() error { return errors.Join(db.reader.Close(), db.writer.Close()) }

// Dialect says which database this is.
func (db *DB) Dialect() Dialect { return db.dialect }

// Pool is the connections that write, for libraries that bring their own SQL.
func (db *DB) Pool() *sql.DB { return db.writer }

// NewID is an id for a new row.
func (db *DB) NewID() ident.ID { return db.ids.New() }

func (db *DB) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if err := db.dialect.convert(args); err != nil {
		return nil, err
	}
	rows, err := db.reader.QueryContext(db.dialect.watched(ctx), db.dialect.spell(query), args...)
	db.dropIdleIfLost(err)
	return rows, err
}

// watched never ends on SQLite, where watching a context costs more than most statements do.
func (d Dialect) watched(ctx context.Context) context.Context {
	if d == SQLite {
		return context.WithoutCancel(ctx)
	}
	return ctx
}
