package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// Dialect is a kind of database.
type Dialect string

// The dialects.
const (
	SQLite   Dialect = "sqlite3"
	Postgres Dialect = "postgres"
)

var (
	lockingClause = regexp.MustCompile(`\sFOR (NO KEY )?UPDATE( OF \w+)?( SKIP LOCKED)?`)
	anyOfList     = regexp.MustCompile(`= ANY\((\$\d+)\)`)
	boundLimit    = regexp.MustCompile(`LIMIT \$\d+`)

	translatedQueries sync.Map // PostgreSQL's text → SQLite's
)

// translate turns a query in PostgreSQL's spelling into the dialect's.
func (d Dialect) translate(query string) string {
	if d == Postgres {
		return query
	}
	if translated, known := translatedQueries.Load(query); known {
		return translated.(string)
	}

	// SQLite has one writer, so it needs no locks on rows.
	translated := lockingClause.ReplaceAllString(query, "")
	// It has no arrays either, so a list is passed as JSON.
	translated = anyOfList.ReplaceAllString(translated, "IN (SELECT value FROM json_each($1))")
	// It plans a query a second time once it knows a bare LIMIT's value, but not for a sum.
	translated = boundLimit.ReplaceAllString(translated, "$0 + 0")

	translatedQueries.Store(query, translated)
	return translated
}

var sqliteSchema = strings.NewReplacer(
	"BIGINT PRIMARY KEY", "INTEGER PRIMARY KEY",
	"BYTEA", "BLOB",
	"/* WITHOUT ROWID */", "WITHOUT ROWID",
)

// translateSchema is translate for a migration.
func (d Dialect) translateSchema(statements string) string {
	if d == Postgres {
		return statements
	}
	return sqliteSchema.Replace(statements)
}

// statementContext never ends on SQLite, where watching a context costs more than most statements do.
func (d Dialect) statementContext(ctx context.Context) context.Context {
	if d == SQLite {
		return context.WithoutCancel(ctx)
	}
	return ctx
}

// NumberList is the argument for "column = ANY($1)".
type NumberList []int64

// AnyOf makes a NumberList of ids, dates or other whole numbers.
func AnyOf[T ~int64 | ~int32 | ~int | ~uint8](values []T) NumberList {
	list := make(NumberList, len(values))
	for i, value := range values {
		list[i] = int64(value)
	}
	return list
}

// convertArguments turns arguments into plain values, in place. Left to itself, pgx would send
// a type that has a String method as that text.
func (d Dialect) convertArguments(args []any) error {
	for i, arg := range args {
		plain, err := d.plainValue(arg)
		if err != nil {
			return fmt.Errorf("argument $%d: %w", i+1, err)
		}
		args[i] = plain
	}
	return nil
}

func (d Dialect) plainValue(arg any) (any, error) {
	list, isList := arg.(NumberList)
	switch {
	case !isList:
		return driver.DefaultParameterConverter.ConvertValue(arg)
	case d == Postgres:
		return []int64(list), nil
	default:
		text, err := json.Marshal(list)
		return string(text), err
	}
}
