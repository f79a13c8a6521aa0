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

// statementRuns is a statement with the converted arguments of at least one run.
type statementRuns struct {
	query string
	batch Batch
}

// statementsFor converts a batch's arguments, and joins the rows of an insert into fewer runs.
func (d Dialect) statementsFor(query string, batch Batch) ([]statementRuns, error) {
	if err := batch.convertArguments(d); err != nil {
		return nil, err
	}

	var statements []statementRuns
	if multiRow := d.multiRowInsert(query); multiRow != "" && len(batch) >= rowsPerInsert {
		var joined Batch
		joined, batch = batch.inFullInserts()
		statements = append(statements, statementRuns{query: multiRow, batch: joined})
	}
	if len(batch) > 0 {
		statements = append(statements, statementRuns{query: query, batch: batch})
	}
	return statements, nil
}

// ExecBatch parses a statement once, and runs it for each entry. It takes no scope: it is for adding rows,
// and for writing back those that were read within one.
// The rows of an insert with ON CONFLICT DO UPDATE must not conflict with each other.
func (tx *Tx) ExecBatch(ctx context.Context, query string, batch Batch) error {
	statements, err := tx.db.dialect.statementsFor(query, batch)
	if err != nil {
		return err
	}
	return tx.execAll(ctx, statements)
}

func (tx *Tx) execAll(ctx context.Context, statements []statementRuns) error {
	if tx.db.ownsSessions && len(statements) > 0 {
		return tx.pipeline(ctx, statements, nil)
	}

	for _, statement := range statements {
		if err := tx.execEach(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) execEach(ctx context.Context, runs statementRuns) error {
	switch {
	case len(runs.batch) == 1:
		_, err := tx.runner.ExecContext(ctx, runs.query, runs.batch[0]...)
		return err
	case tx.db.dialect == Postgres:
		return tx.pipeline(ctx, []statementRuns{runs}, nil)
	}

	ctx = SQLite.statementContext(ctx)
	statement, err := keptStatements{db: tx.db, tx: tx.tx}.statement(ctx, runs.query)
	if err != nil {
		return err
	}
	for _, args := range runs.batch {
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
	return all, tx.pipeline(ctx, []statementRuns{{query: query, batch: batch}}, func(run int) []any {
		var row T
		all[run] = append(all[run], row)
		return columns(&all[run][len(all[run])-1])
	})
}
