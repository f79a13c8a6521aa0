package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Tx is a transaction that may write. On SQLite it shuts out every other one, so it must be short and
// must not wait for the network.
type Tx struct {
	db          *DB
	conn        *sql.Conn
	tx          *sql.Tx
	runner      statementRunner
	afterCommit []func()
}

// Write runs work in a transaction, and commits it unless work fails.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	tx := &Tx{db: db}
	if err := tx.run(ctx, work); err != nil {
		db.dropIdleIfUnreachable(err)
		return explain(err)
	}

	for _, then := range tx.afterCommit {
		then()
	}
	return nil
}

// WriteInTurn is Write for large work that comes in crowds. On SQLite the crowd waits in a line of its own, so that
// other writes compete with only one of it. The sender then keeps up with a burst of checks.
func (db *DB) WriteInTurn(ctx context.Context, work func(*Tx) error) error {
	if db.dialect == SQLite {
		if err := db.crowdsTurn.Acquire(ctx, 1); err != nil {
			return fmt.Errorf("waiting for a turn to write: %w", err)
		}
		defer db.crowdsTurn.Release(1)
	}
	return db.Write(ctx, work)
}

func (tx *Tx) run(ctx context.Context, work func(*Tx) error) (err error) {
	tx.conn, err = tx.db.writer.Conn(ctx)
	if err != nil {
		return fmt.Errorf("waiting for a connection: %w", err)
	}
	defer tx.conn.Close()

	// If ctx could end the transaction, it might be rolled back while a batch is using its connection.
	tx.tx, err = tx.conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return fmt.Errorf("beginning a transaction: %w", err)
	}
	defer tx.tx.Rollback() //nolint:errcheck // after Commit it only says so

	tx.runner = tx.tx
	if tx.db.dialect == SQLite {
		tx.runner = keptStatements{db: tx.db, tx: tx.tx}
	}

	if err := work(tx); err != nil {
		return err
	}
	if err := tx.tx.Commit(); err != nil {
		return fmt.Errorf("committing: %w", err)
	}
	return nil
}

// Exec runs one statement as a transaction of its own, and returns how many rows it changed.
func (db *DB) Exec(ctx context.Context, scope Scope, query string, args ...any) (changed int64, err error) {
	err = RetryDeadlocks(func() error {
		return db.Write(ctx, func(tx *Tx) error {
			// Exec converts the arguments in place, and a retry needs them as they were.
			changed, err = tx.Exec(ctx, scope, query, slices.Clone(args)...)
			return err
		})
	})
	return changed, err
}

// Insert runs an INSERT as a transaction of its own.
func (db *DB) Insert(ctx context.Context, query string, args ...any) (int64, error) {
	return db.Exec(ctx, Unscoped, query, args...)
}

const maxDeadlockAttempts = 5

// RetryDeadlocks repeats a write that PostgreSQL undid to end a deadlock. It is for writes that cannot choose the
// order of their locks, as a cascading delete cannot, and that change nothing outside their transaction.
func RetryDeadlocks(write func() error) (err error) {
	for range maxDeadlockAttempts {
		err = write()
		if !isDeadlock(err) {
			break
		}
	}
	return err
}

// AfterCommit runs then once the transaction's changes are visible to others.
func (tx *Tx) AfterCommit(then func()) { tx.afterCommit = append(tx.afterCommit, then) }

// NewID is an id for a new row.
func (tx *Tx) NewID() ident.ID { return tx.db.NewID() }

// Std is the transaction for libraries that bring their own SQL.
func (tx *Tx) Std() *sql.Tx { return tx.tx }

// Exec runs a statement and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, scope Scope, query string, args ...any) (int64, error) {
	query, args, err := scope.apply(query, args)
	if err != nil {
		return 0, err
	}
	if err := tx.db.dialect.convertArguments(args); err != nil {
		return 0, err
	}

	result, err := tx.runner.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Insert runs an INSERT and returns how many rows it added. It reads no rows, so it takes no scope.
func (tx *Tx) Insert(ctx context.Context, query string, args ...any) (int64, error) {
	return tx.Exec(ctx, Unscoped, query, args...)
}

func (tx *Tx) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if err := tx.db.dialect.convertArguments(args); err != nil {
		return nil, err
	}
	return tx.runner.QueryContext(ctx, query, args...)
}
