// Package store opens the database and runs SQL on it. Each feature keeps its own queries, written once
// in PostgreSQL's spelling; dialect.go holds all that differs for SQLite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the driver

	"github.com/stayparity/stayparity/internal/fair"
	"github.com/stayparity/stayparity/internal/ident"
)

// FileName is the SQLite database within the data folder.
const FileName = "stayparity.db"

// Location says where the data is: at URL in PostgreSQL or, without one, in SQLite in Folder.
type Location struct {
	Folder string
	URL    string
}

// DB is an open, migrated database.
type DB struct {
	dialect        Dialect
	writer, reader *sql.DB // one pool on PostgreSQL
	accountTurns   *fair.Gate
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
		process, err := Value[int64](ctx, tx, `UPDATE installation SET processes = processes + 1 RETURNING processes`)
		db.ids = ident.NewSource(process)
		return err
	})
}

func openSQLite(at Location) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(at.Folder, FileName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(at.Folder, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	// SQLite would make the file readable by everyone; its journals copy the mode of this one.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	name := address.String() + "?_time_format=sqlite&_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)"
	writer, err := sql.Open("sqlite", name+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)"+
		"&_pragma=cache_size(-16000)&_pragma=journal_size_limit(67108864)")
	if err != nil {
		return nil, err
	}
	reader, err := sql.Open("sqlite", name+"&_pragma=query_only(1)")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	setPoolSize(reader, max(8, 2*runtime.GOMAXPROCS(0)))
	return &DB{dialect: SQLite, writer: writer, reader: reader, accountTurns: fair.NewGate(1)}, nil
}

func openPostgres(at Location) (*DB, error) {
	config, err := pgx.ParseConfig(at.URL)
	if err != nil {
		// The parser's own message can repeat the password.
		return nil, errors.New("the database URL is not of the form postgres://user:password@host:5432/name")
	}
	pool := stdlib.OpenDB(*config)
	setPoolSize(pool, 16)
	return &DB{dialect: Postgres, writer: pool, reader: pool, accountTurns: fair.NewGate(4)}, nil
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
	return db.reader.QueryContext(ctx, db.dialect.spell(query), args...)
}
