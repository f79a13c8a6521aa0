package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/jackc/pgx/v5/stdlib"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Tx is a transaction that may write. On SQLite it shuts out every other one, so it must be short and
// must not wait for the network.
type Tx struct {
	db          *DB
	conn        *sql.Conn
	tx          *sql.Tx
	afterCommit []func()
}

// Write runs work in a transaction, and commits it unless work fails.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	tx := &Tx{db: db}
	if err := tx.run(ctx, work); err != nil {
		db.dropIdleIfLost(err)
		return explain(err)
	}
	for _, then := range tx.afterCommit {
		then()
	}
	return nil
}

// Exec runs one statement as a transaction of its own, and returns how many rows it changed.
func (db *DB) Exec(ctx context.Context, scope Scope, query string, args ...any) (changed int64, err error) {
	err = PastDeadlocks(func() error {
		return db.Write(ctx, func(tx *Tx) error {
			changed, err = tx.Exec(ctx, scope, query, slices.Clone(args)...) // it converts them in place
			return err
		})
	})
	return changed, err
}

// PastDeadlocks repeats a write that PostgreSQL undid to end a deadlock. It is for those that cannot choose the
// order of their locks, as a cascading delete cannot, and that change nothing outside their transaction.
func PastDeadlocks(write func() error) (err error) {
	for range 5 {
		if err = write(); !isDeadlock(err) {
			break
		}
	}
	return err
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
func (tx *Tx) Exec(ctx context.Context, scope Scope, query string, args ...any) (int64, error) {
	query, args, err := scope.apply(query, args)
	if err != nil {
		return 0, err
	}
	if err := tx.db.dialect.convert(args); err != nil {
		return 0, err
	}
	result, err := tx.tx.ExecContext(tx.db.dialect.watched(ctx), tx.db.dialect.spell(query), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *Tx) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if err := tx.db.dialect.convert(args); err != nil {
		return nil, err
	}
	return tx.tx.QueryContext(tx.db.dialect.watched(ctx), tx.db.dialect.spell(query), args...)
}

// Batch is the arguments for many runs of one statement.
type Batch [][]any

// Add appends one run.
func (b *Batch) Add(args ...any) { *b = append(*b, args) }

// ExecBatch runs a statement once for each entry, on PostgreSQL in a single round trip. The rows of an
// insert with ON CONFLICT DO UPDATE must not conflict with each other.
func (tx *Tx) ExecBatch(ctx context.Context, query string, batch Batch) error {
	if err := batch.convert(tx.db.dialect); err != nil {
		return err
	}
	return tx.execConverted(ctx, query, batch)
}

func (b Batch) convert(dialect Dialect) error {
	for _, args := range b {
		if err := dialect.convert(args); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) execConverted(ctx context.Context, query string, batch Batch) error {
	if len(batch) == 0 {
		return nil
	}
	return tx.conn.Raw(func(conn any) error {
		if conn, ok := conn.(*keepingConn); ok {
			return conn.execBatch(tx.db.dialect.watched(ctx), SQLite.spell(query), batch)
		}
		return sendBatch(ctx, conn.(*stdlib.Conn).Conn(), query, batch)
	})
}

// Insert runs an INSERT and returns how many rows it added. It reads no rows, so it takes no scope.
func (tx *Tx) Insert(ctx context.Context, query string, args ...any) (int64, error) {
	return tx.Exec(ctx, Unscoped, query, args...)
}

// Insert runs an INSERT as a transaction of its own.
func (db *DB) Insert(ctx context.Context, query string, args ...any) (int64, error) {
	return db.Exec(ctx, Unscoped, query, args...)
}
