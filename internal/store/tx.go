package store

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/stayparity/stayparity/internal/ident"
)

// Tx is a transaction that may write. On SQLite it shuts out every other one, so it must be short and
// must not wait for the network.
type Tx struct {
	db          *DB
	conn        *sql.Conn
	tx          *sql.Tx
	statements  map[string]*sql.Stmt
	afterCommit []func()
}

// Write runs work in a transaction, and commits it unless work fails.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	tx := &Tx{db: db, statements: map[string]*sql.Stmt{}}
	if err := tx.run(ctx, work); err != nil {
		return explain(err)
	}
	for _, then := range tx.afterCommit {
		then()
	}
	return nil
}

// WriteInTurn is Write for work that an account can bring in bulk: it waits behind that account's other
// work, not in front of everyone else's.
func (db *DB) WriteInTurn(ctx context.Context, account ident.ID, work func(*Tx) error) error {
	leave, err := db.accountTurns.Enter(ctx, account)
	if err != nil {
		return err
	}
	defer leave()
	return db.Write(ctx, work)
}

// Exec runs one statement as a transaction of its own, and returns how many rows it changed.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = db.Write(ctx, func(tx *Tx) error {
		changed, err = tx.Exec(ctx, query, args...)
		return err
	})
	return changed, err
}

func (tx *Tx) run(ctx context.Context, work func(*Tx) error) (err error) {
	if tx.conn, err = tx.db.writer.Conn(ctx); err != nil {
		return err
	}
	defer tx.conn.Close()
	if tx.tx, err = tx.conn.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
		return err
	}
	defer tx.tx.Rollback() //nolint:errcheck // after Commit it only says so
	if err := work(tx); err != nil {
		return err
	}
	return tx.tx.Commit()
}

// AfterCommit runs then once the transaction's changes are visible to others.
func (tx *Tx) AfterCommit(then func()) { tx.afterCommit = append(tx.afterCommit, then) }

// NewID is an id for a new row.
func (tx *Tx) NewID() ident.ID { return tx.db.NewID() }

// Std is the transaction for libraries that bring their own SQL.
func (tx *Tx) Std() *sql.Tx { return tx.tx }

// Exec runs a statement and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	if err := tx.db.dialect.convert(args); err != nil {
		return 0, err
	}
	var result sql.Result
	statement, err := tx.prepared(ctx, query)
	switch {
	case statement != nil:
		result, err = statement.ExecContext(context.WithoutCancel(ctx), args...)
	case err == nil:
		result, err = tx.tx.ExecContext(ctx, query, args...)
	}
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *Tx) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if err := tx.db.dialect.convert(args); err != nil {
		return nil, err
	}
	statement, err := tx.prepared(ctx, query)
	switch {
	case statement != nil:
		return statement.QueryContext(context.WithoutCancel(ctx), args...)
	case err == nil:
		return tx.tx.QueryContext(ctx, query, args...)
	}
	return nil, err
}

// prepared is nil on PostgreSQL, whose driver keeps statements itself. Those of SQLite run without a
// context that can end, since watching one costs more than most statements do.
func (tx *Tx) prepared(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	if tx.db.dialect == Postgres {
		return nil, nil
	}
	if statement = tx.statements[query]; statement == nil {
		statement, err = tx.tx.PrepareContext(ctx, SQLite.spell(query))
		tx.statements[query] = statement
	}
	return statement, err
}

// Batch is the arguments for many runs of one statement.
type Batch [][]any

// Add appends one run.
func (b *Batch) Add(args ...any) { *b = append(*b, args) }

// ExecBatch runs a statement once for each entry, on PostgreSQL in a single round trip.
func (tx *Tx) ExecBatch(ctx context.Context, query string, batch Batch) error {
	var pipeline pgx.Batch
	for _, args := range batch {
		var err error
		if tx.db.dialect == SQLite {
			_, err = tx.Exec(ctx, query, args...)
		} else if err = Postgres.convert(args); err == nil {
			pipeline.Queue(query, args...)
		}
		if err != nil {
			return err
		}
	}
	if pipeline.Len() == 0 {
		return nil
	}
	return tx.conn.Raw(func(conn any) error { return conn.(*stdlib.Conn).Conn().SendBatch(ctx, &pipeline).Close() })
}
