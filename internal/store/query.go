package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Querier is a DB or a Tx.
type Querier interface {
	query(ctx context.Context, query string, args []any) (*sql.Rows, error)
}

// Columns lists where a row's columns go in a T, in the order of the SELECT.
type Columns[T any] func(*T) []any

// All reads every row of a query.
func All[T any](ctx context.Context, q Querier, columns Columns[T], query string, args ...any) ([]T, error) {
	rows, err := q.query(ctx, query, args)
	if err != nil {
		return nil, explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		all = append(all, *new(T))
		if err := rows.Scan(columns(&all[len(all)-1])...); err != nil {
			return nil, err
		}
	}
	return all, explain(rows.Err())
}

// One reads a query's only row, or fails with sql.ErrNoRows.
func One[T any](ctx context.Context, q Querier, columns Columns[T], query string, args ...any) (T, error) {
	all, err := All(ctx, q, columns, query, args...)
	if err == nil && len(all) == 0 {
		err = sql.ErrNoRows
	}
	if err != nil {
		return *new(T), err
	}
	return all[0], nil
}

// Value reads a query's only value.
func Value[T any](ctx context.Context, q Querier, query string, args ...any) (T, error) {
	return One(ctx, q, itself[T], query, args...)
}

// Values reads a query's only column.
func Values[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return All(ctx, q, itself[T], query, args...)
}

func itself[T any](value *T) []any { return []any{value} }

// OrMissing turns the lack of a row into a fault that names the thing.
func OrMissing(err error, thing string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fault.Missing(thing)
	}
	return err
}
