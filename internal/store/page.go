package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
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
func (t Table[T]) All(ctx context.Context, q Querier, scope Scope, clause string, args ...any) ([]T, error) {
	return All(ctx, q, scope, t.Columns, "SELECT "+t.Select+" FROM "+t.Name+" "+clause, args...)
}

// One reads the only row that passes a clause, or fails with sql.ErrNoRows.
func (t Table[T]) One(ctx context.Context, q Querier, scope Scope, clause string, args ...any) (T, error) {
	return One(ctx, q, scope, t.Columns, "SELECT "+t.Select+" FROM "+t.Name+" "+clause, args...)
}

// Order sorts a list by an integer column, and then by id. The zero value is newest first.
type Order struct {
	By        string
	Ascending bool
}

// List reads a page. Its cursor is the last row's sort value and id, so a deep page costs what the first
// does, and a row that changes meanwhile takes no others with it.
func (t Table[T]) List(ctx context.Context, q Querier, scope Scope, where Where, order Order, page Page) (List[T], error) {
	by, direction, beyond := cmp.Or(order.By, "id"), "DESC", "<"
	if order.Ascending {
		direction, beyond = "ASC", ">"
	}
	where.conditions, where.Args = slices.Clone(where.conditions), slices.Clone(where.Args)
	if page.Cursor != "" {
		valueText, idText, _ := strings.Cut(page.Cursor, ".")
		value, err := strconv.ParseInt(valueText, 36, 64)
		if err != nil || ident.Parse(idText) == 0 {
			return List[T]{}, fault.Field("cursor", "is not one that this list gave out")
		}
		where.And(fmt.Sprintf("%s %s= CAST(? AS BIGINT)", by, beyond), value)
		where.And(fmt.Sprintf("(%s %s CAST(? AS BIGINT) OR id %[2]s ?)", by, beyond), value, ident.Parse(idText))
	}
	sorting, limit := "id "+direction, page.Size()
	if order.By != "" {
		sorting = by + " " + direction + ", " + sorting
	}
	values := make([]int64, 0, limit+1)
	items, err := All(ctx, q, scope, func(item *T) []any {
		values = append(values, 0)
		return append(t.Columns(item), &values[len(values)-1])
	}, fmt.Sprintf("SELECT %s, %s FROM %s%s ORDER BY %s LIMIT $%d", t.Select, by, t.Name, where.SQL(), sorting, len(where.Args)+1), append(where.Args, limit+1)...)
	if err != nil || len(items) <= limit {
		return List[T]{Items: items}, err
	}
	return List[T]{Items: items[:limit], Next: new(strconv.FormatInt(values[limit-1], 36) + "." + t.ID(&items[limit-1]).String())}, nil
}
