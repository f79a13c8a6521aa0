package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Batch is the arguments for many runs of one statement.
type Batch [][]any

// Add appends one run.
func (b *Batch) Add(args ...any) { *b = append(*b, args) }

// ExecBatch parses a statement once, and runs it for each entry. It takes no scope: it is for adding rows,
// and for writing back those that were read within one.
// The rows of an insert with ON CONFLICT DO UPDATE must not conflict with each other.
func (tx *Tx) ExecBatch(ctx context.Context, query string, batch Batch) error {
	if err := batch.convertArguments(tx.db.dialect); err != nil {
		return err
	}
	return tx.execConverted(ctx, query, batch)
}

func (b Batch) convertArguments(dialect Dialect) error {
	for _, args := range b {
		if err := dialect.convertArguments(args); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) execConverted(ctx context.Context, query string, batch Batch) error {
	if len(batch) == 0 {
		return nil
	}
	if tx.db.dialect == SQLite {
		return tx.execOneByOne(ctx, query, batch)
	}
	return tx.conn.Raw(func(conn any) error {
		return execOnPostgres(ctx, conn.(*stdlib.Conn).Conn(), query, batch)
	})
}

func execOnPostgres(ctx context.Context, conn *pgx.Conn, query string, batch Batch) error {
	multiRow := multiRowInsert(query, len(batch[0]))
	if multiRow == "" {
		return execInOneRoundTrip(ctx, conn, query, batch)
	}

	joined, rest := batch.inFullInserts()
	if err := execInOneRoundTrip(ctx, conn, multiRow, joined); err != nil {
		return err
	}
	return execInOneRoundTrip(ctx, conn, query, rest)
}

func (tx *Tx) execOneByOne(ctx context.Context, query string, batch Batch) error {
	ctx = SQLite.statementContext(ctx)

	statement, err := tx.tx.PrepareContext(ctx, SQLite.translate(query))
	if err != nil {
		return err
	}
	defer statement.Close()

	for _, args := range batch {
		if _, err := statement.ExecContext(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// execInOneRoundTrip uses PostgreSQL's unnamed statement, which lasts until the next one is parsed.
// A named one would outlive the transaction, on a connection that PgBouncer then lends to someone else.
func execInOneRoundTrip(ctx context.Context, conn *pgx.Conn, query string, batch Batch) error {
	if len(batch) == 0 {
		return nil
	}

	const unnamed = ""
	statement, err := conn.PgConn().Prepare(ctx, unnamed, query, nil)
	if err != nil {
		return err
	}

	var runs pgconn.Batch
	var encoded pgx.ExtendedQueryBuilder
	for _, args := range batch {
		if err := encoded.Build(conn.TypeMap(), statement, args); err != nil {
			return err
		}
		runs.ExecPrepared(unnamed, encoded.ParamValues, encoded.ParamFormats, encoded.ResultFormats)
	}
	return conn.PgConn().ExecBatch(ctx, &runs).Close()
}
