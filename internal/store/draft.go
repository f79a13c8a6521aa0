package store

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Draft collects writes for a transaction that need not have begun, so that working them out and encoding
// them keeps no other writer waiting. Its queries do not see its own writes.
type Draft struct {
	Querier
	db          *DB
	steps       []func(context.Context, *Tx) error
	statements  []statementRuns // added since the last step, to be sent together
	afterCommit []func()
}

// NewDraft starts a draft that reads from the database itself, or from a transaction.
func (db *DB) NewDraft(reads Querier) *Draft { return &Draft{Querier: reads, db: db} }

// NewID is an id for a new row.
func (d *Draft) NewID() ident.ID { return d.db.NewID() }

// AddBatch adds the runs of one statement, and encodes their arguments now.
func (d *Draft) AddBatch(query string, batch Batch) error {
	statements, err := d.db.dialect.statementsFor(query, batch)
	d.statements = append(d.statements, statements...)
	return err
}

// Add adds any other step.
func (d *Draft) Add(step func(context.Context, *Tx) error) {
	before := d.statements
	d.statements = nil

	sendBefore := func(ctx context.Context, tx *Tx) error { return tx.execAll(ctx, before) }
	d.steps = append(d.steps, sendBefore, step)
}

// AfterCommit runs then once the writes are visible to others.
func (d *Draft) AfterCommit(then func()) { d.afterCommit = append(d.afterCommit, then) }

// Apply makes the writes, in order.
func (d *Draft) Apply(ctx context.Context, tx *Tx) error {
	tx.afterCommit = append(tx.afterCommit, d.afterCommit...)

	for _, step := range d.steps {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return tx.execAll(ctx, d.statements)
}
