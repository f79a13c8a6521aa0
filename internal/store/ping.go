package store

import "context"

// Ping fails unless the database answers a query.
func (db *DB) Ping(ctx context.Context) error {
	_, err := Value[int64](ctx, db, Unscoped, `SELECT processes FROM installation`)
	return err
}
