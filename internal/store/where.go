package store

import (
	"strconv"
	"strings"
)

// Where collects a query's conditions and their arguments.
type Where struct {
	conditions []string
	Args       []any
}

// And adds a condition in which each ? stands for the next of args.
func (w *Where) And(condition string, args ...any) {
	for _, arg := range args {
		w.Args = append(w.Args, arg)
		condition = strings.Replace(condition, "?", "$"+strconv.Itoa(len(w.Args)), 1)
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
