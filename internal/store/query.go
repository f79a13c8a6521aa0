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

// Each hands a query's rows to use one at a time, so that they need not all be in memory.
// The query holds its connection meanwhile: use must be quick, and must not query or wait for the network.
func Each[T any](
	ctx context.Context, q Querier, scope Scope, columns Columns[T], use func(*T) error, query string, args ...any,
) error {
	return eachRow(ctx, q, scope, query, args, func(rows *sql.Rows) error {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return err
		}
		return use(&row)
	})
}

// All reads every row of a query.
func All[T any](
	ctx context.Context, q Querier, scope Scope, columns Columns[T], query string, args ...any,
) ([]T, error) {
	var all []T
	err := eachRow(ctx, q, scope, query, args, func(rows *sql.Rows) error {
		var row T
		all = append(all, row)
		return rows.Scan(columns(&all[len(all)-1])...)
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// One reads a query's only row, or fails with sql.ErrNoRows.
func One[T any](ctx context.Context, q Querier, scope Scope, columns Columns[T], query string, args ...any) (T, error) {
	var none T

	all, err := All(ctx, q, scope, columns, query, args...)
	if err != nil {
		return none, err
	}
	if len(all) == 0 {
		return none, sql.ErrNoRows
	}
	return all[0], nil
}

// Value reads a query's only value.
func Value[T any](ctx context.Context, q Querier, scope Scope, query string, args ...any) (T, error) {
	return One(ctx, q, scope, onlyColumn[T], query, args...)
}

// Values reads a query's only column.
func Values[T any](ctx context.Context, q Querier, scope Scope, query string, args ...any) ([]T, error) {
	return All(ctx, q, scope, onlyColumn[T], query, args...)
}

func onlyColumn[T any](value *T) []any { return []any{value} }

func eachRow(ctx context.Context, q Querier, scope Scope, query string, args []any, scan func(*sql.Rows) error) error {
	query, args, err := scope.apply(query, args)
	if err != nil {
		return err
	}

	rows, err := q.query(ctx, query, args)
	if err != nil {
		return explain(err)
	}
	defer rows.Close()

	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return explain(rows.Err())
}

// OrMissing turns the lack of a row into a fault that names the thing.
func OrMissing(err error, thing string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fault.Missing(thing)
	}
	return err
}
