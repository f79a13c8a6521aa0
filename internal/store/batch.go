package store

import (
	"context"
)

// Batch is the arguments for many runs of one statement.
type Batch [][]any

// Add appends one run.
func (b *Batch) Add(args ...any) { *b = append(*b, args) }

func (b Batch) convertArguments(dialect Dialect) error {
	for _, args := range b {
		if err := dialect.convertArguments(args); err != nil {
			return err
		}
	}
	return nil
}

// ExecBatch parses a statement once, and runs it for each entry. It takes no scope: it is for adding rows,
// and for writing back those that were read within one.
// The rows of an insert with ON CONFLICT DO UPDATE must not conflict with each other.
func (tx *Tx) ExecBatch(ctx context.Context, query string, batch Batch) error {
	if err := batch.convertArguments(tx.db.dialect); err != nil {
		return err
	}
	return tx.execConverted(ctx, query, batch)
}

func (tx *Tx) execConverted(ctx context.Context, query string, batch Batch) error {
	if multiRow := tx.db.dialect.multiRowInsert(query); multiRow != "" {
		var joined Batch
		joined, batch = batch.inFullInserts()
		if err := tx.execEach(ctx, multiRow, joined); err != nil {
			return err
		}
	}
	return tx.execEach(ctx, query, batch)
}

func (tx *Tx) execEach(ctx context.Context, query string, batch Batch) error {
	switch {
	case len(batch) == 0:
		return nil
	case len(batch) == 1:
		_, err := tx.runner.ExecContext(ctx, query, batch[0]...)
		return err
	case tx.db.dialect == Postgres:
		return tx.pipeline(ctx, query, batch, nil)
	}

	ctx = SQLite.statementContext(ctx)
	statement, err := keptStatements{db: tx.db, tx: tx.tx}.statement(ctx, query)
	if err != nil {
		return err
	}
	for _, args := range batch {
		if _, err := statement.ExecContext(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// AllOfBatch runs a query for each entry, and gives the rows of each run. It takes no scope: it is for work that
// serves all accounts.
func AllOfBatch[T any](ctx context.Context, tx *Tx, columns Columns[T], query string, batch Batch) ([][]T, error) {
	all := make([][]T, len(batch))

	if tx.db.dialect == SQLite || len(batch) <= 1 {
		for run, args := range batch {
			rows, err := All(ctx, tx, Unscoped, columns, query, args...)
			if err != nil {
				return nil, err
			}
			all[run] = rows
		}
		return all, nil
	}

	if err := batch.convertArguments(Postgres); err != nil {
		return nil, err
	}
	return all, tx.pipeline(ctx, query, batch, func(run int) []any {
		var row T
		all[run] = append(all[run], row)
		return columns(&all[run][len(all[run])-1])
	})
}
