package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/ident"
)

// The sizes of a page.
const (
	DefaultLimit = 100
	MaxLimit     = 1000
)

// Page asks for a part of a list. The zero value is the first hundred items.
type Page struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"How many items at most."`
	Cursor string `query:"cursor" doc:"The next of the page before."`
}

// Size is how many items the page has at most.
func (p Page) Size() int { return min(max(cmp.Or(p.Limit, DefaultLimit), 1), MaxLimit) }

// List is a page of items.
type List[T any] struct {
	Items []T     `json:"items"`
	Next  *string `json:"next" doc:"The cursor of the next page; null on the last."`
}

// MapList shows a page's items in another form.
func MapList[T, U any](list List[T], show func(*T) U) List[U] {
	items := make([]U, len(list.Items))
	for i := range list.Items {
		items[i] = show(&list.Items[i])
	}
	return List[U]{items, list.Next}
}

// Where collects a query's conditions and their arguments.
type Where struct {
	conditions []string
	Args       []any
}

// And adds a condition in which each ? stands for the next of args.
func (w *Where) And(condition string, args ...any) {
	for _, arg := range args {
		w.Args = append(w.Args, arg)
		condition = strings.Replace(condition, "?", fmt.Sprintf("$%d", len(w.Args)), 1)
	}
	w.conditions = append(w.conditions, condition)
}

// AndIf adds a condition only if it is wanted.
func (w *Where) AndIf(wanted bool, condition string, args ...any) {
	if wanted {
		w.And(condition, args...)
	}
}

// SQL is the WHERE clause, with a space before it.
func (w *Where) SQL() string { return " WHERE " + strings.Join(w.conditions, " AND ") }

// Table describes rows that have an id and can be listed.
type Table[T any] struct {
	Name    string
	Select  string // the columns' names
	Columns Columns[T]
	ID      func(*T) ident.ID
}

// All reads the rows that pass a clause, such as "WHERE id = $1".
func (t Table[T]) All(ctx context.Context, q Querier, clause string, args ...any) ([]T, error) {
	return All(ctx, q, t.Columns, "SELECT "+t.Select+" FROM "+t.Name+" "+clause, args...)
}

// One reads the only row that passes a clause, or fails with sql.ErrNoRows.
func (t Table[T]) One(ctx context.Context, q Querier, clause string, args ...any) (T, error) {
	return One(ctx, q, t.Columns, "SELECT "+t.Select+" FROM "+t.Name+" "+clause, args...)
}

// Order sorts a list by a column or expression, and then by id. The zero value is newest first.
type Order struct {
	By        string
	Ascending bool
}

// List reads a page. Its cursor is the last row's id, so a deep page costs what the first does.
func (t Table[T]) List(ctx context.Context, q Querier, where Where, order Order, page Page) (List[T], error) {
	keys, direction, beyond := []string{"id"}, " DESC", "<"
	if order.Ascending {
		direction, beyond = " ASC", ">"
	}
	if order.By != "" {
		keys = []string{order.By, "id"}
	}
	if page.Cursor != "" {
		last := ident.Parse(page.Cursor)
		if last == 0 {
			return List[T]{}, fault.Field("cursor", "is not one that this list gave out")
		}
		where.conditions, where.Args = slices.Clip(where.conditions), slices.Clip(where.Args)
		where.AndIf(order.By == "", "id "+beyond+" ?", last)
		where.AndIf(order.By != "", fmt.Sprintf("(%s, id) %s (SELECT %[1]s, id FROM %[3]s WHERE id = ?)", order.By, beyond, t.Name), last)
	}
	limit := page.Size()
	clause := fmt.Sprintf("%s ORDER BY %s%s LIMIT $%d", where.SQL(), strings.Join(keys, direction+", "), direction, len(where.Args)+1)
	items, err := t.All(ctx, q, clause, append(slices.Clone(where.Args), limit+1)...)
	if err != nil || len(items) <= limit {
		return List[T]{Items: items}, err
	}
	return List[T]{Items: items[:limit], Next: new(t.ID(&items[limit-1]).String())}, nil
}
