package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Table describes rows that have an id and can be listed. Its owner keeps it unexported.
type Table[T any] struct {
	Name    string
	Select  string // the columns' names
	Columns Columns[T]
	ID      func(*T) ident.ID
}

// All reads the rows that pass a clause, such as "WHERE hotel_id IN ($hotels) AND id = $1".
func (t Table[T]) All(ctx context.Context, q Querier, scope Scope, clause string, args ...any) ([]T, error) {
	return All(ctx, q, scope, t.Columns, t.query(clause), args...)
}

// One reads the only row that passes a clause, or fails with sql.ErrNoRows.
func (t Table[T]) One(ctx context.Context, q Querier, scope Scope, clause string, args ...any) (T, error) {
	return One(ctx, q, scope, t.Columns, t.query(clause), args...)
}

func (t Table[T]) query(clause string) string {
	return "SELECT " + t.Select + " FROM " + t.Name + " " + clause
}

// Order sorts a list by an integer column, and then by id. The zero value is newest first.
type Order struct {
	By        string
	Ascending bool
}

func (o Order) column() string { return cmp.Or(o.By, "id") }

func (o Order) sql() string {
	direction := " DESC"
	if o.Ascending {
		direction = " ASC"
	}
	if o.By == "" {
		return "id" + direction
	}
	return o.By + direction + ", id" + direction
}

// startAfter adds the conditions that leave only the rows beyond a cursor.
func (o Order) startAfter(last cursor, where *Where) {
	beyond := "<"
	if o.Ascending {
		beyond = ">"
	}
	// The second condition says it all. The first is one that an index can use.
	where.And(fmt.Sprintf("%s %s= CAST(? AS BIGINT)", o.column(), beyond), last.sortValue)
	where.And(fmt.Sprintf("(%s %s CAST(? AS BIGINT) OR id %s ?)", o.column(), beyond, beyond), last.sortValue, last.id)
}

// List reads a page.
func (t Table[T]) List(
	ctx context.Context, q Querier, scope Scope, where Where, order Order, page Page,
) (List[T], error) {
	// What is added here must not reach the caller's conditions.
	where.conditions = slices.Clip(where.conditions)
	where.Args = slices.Clone(where.Args)

	if page.Cursor != "" {
		last, err := parseCursor(page.Cursor)
		if err != nil {
			return List[T]{}, err
		}
		order.startAfter(last, &where)
	}

	// One row more than the page holds tells whether there is a next page.
	size := page.Size()
	args := append(where.Args, size+1) //nolint:gocritic // where is not used again
	query := fmt.Sprintf("SELECT %s, %s FROM %s%s ORDER BY %s LIMIT $%d",
		t.Select, order.column(), t.Name, where.SQL(), order.sql(), len(args))

	sortValues := make([]int64, 0, size+1)
	columns := func(item *T) []any {
		sortValues = append(sortValues, 0)
		return append(t.Columns(item), &sortValues[len(sortValues)-1])
	}
	items, err := All(ctx, q, scope, columns, query, args...)
	if err != nil {
		return List[T]{}, fmt.Errorf("listing %s: %w", t.Name, err)
	}
	if len(items) <= size {
		return List[T]{Items: items}, nil
	}

	last := cursor{sortValue: sortValues[size-1], id: t.ID(&items[size-1])}
	return List[T]{Items: items[:size], Next: new(last.String())}, nil
}
