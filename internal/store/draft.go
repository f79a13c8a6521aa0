package store

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Draft collects writes for a transaction that need not have begun, so that working them out and encoding
// them keeps no other writer waiting. Its queries do not see its own writes.
type Draft struct {
	Querier
	db    *DB
	steps []func(context.Context, *Tx) error
}

// NewDraft starts a draft that reads from the database itself, or from a transaction.
func (db *DB) NewDraft(reads Querier) *Draft { return &Draft{Querier: reads, db: db} }

// NewID is an id for a new row.
func (d *Draft) NewID() ident.ID { return d.db.NewID() }

// AddBatch adds the runs of one statement, and encodes their arguments now.
func (d *Draft) AddBatch(query string, batch Batch) error {
	if err := batch.convertArguments(d.db.dialect); err != nil {
		return err
	}

	d.Add(func(ctx context.Context, tx *Tx) error {
		return tx.execConverted(ctx, query, batch)
	})
	return nil
}

// Add adds any other step.
func (d *Draft) Add(step func(context.Context, *Tx) error) { d.steps = append(d.steps, step) }

// Apply makes the writes, in order.
func (d *Draft) Apply(ctx context.Context, tx *Tx) error {
	for _, step := range d.steps {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}
