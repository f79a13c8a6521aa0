package store

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Dialect is a kind of database.
type Dialect string

// The dialects.
const (
	SQLite   Dialect = "sqlite3"
	Postgres Dialect = "postgres"
)

var (
	lockingClause = regexp.MustCompile(`\sFOR (NO KEY )?UPDATE( OF \w+)?( SKIP LOCKED)?`) // SQLite has one writer
	anyOfList     = regexp.MustCompile(`= ANY\((\$\d+)\)`)
	boundLimit    = regexp.MustCompile(`LIMIT \$\d+`) // unless it is in a sum, SQLite plans anew for each value
	sqliteQueries sync.Map

	sqliteSchema = strings.NewReplacer("BIGINT PRIMARY KEY", "INTEGER PRIMARY KEY", "BYTEA", "BLOB", "/* WITHOUT ROWID */", "WITHOUT ROWID")
)

func (d Dialect) spell(query string) string {
	if d == Postgres {
		return query
	}
	if spelt, known := sqliteQueries.Load(query); known {
		return spelt.(string)
	}
	spelt := anyOfList.ReplaceAllString(lockingClause.ReplaceAllString(query, ""), "IN (SELECT value FROM json_each($1))")
	spelt = boundLimit.ReplaceAllString(spelt, "$0 + 0")
	sqliteQueries.Store(query, spelt)
	return spelt
}

func (d Dialect) spellSchema(statements string) string {
	if d == Postgres {
		return statements
	}
	return sqliteSchema.Replace(statements)
}

type numberList []int64

// AnyOf is the argument for "column = ANY($1)".
func AnyOf[T ~int64 | ~int32 | ~int | ~uint8](values []T) any {
	list := make(numberList, len(values))
	for i, value := range values {
		list[i] = int64(value)
	}
	return list
}

// convert turns arguments into plain values in place. pgx would send a type with a String method as that text.
func (d Dialect) convert(args []any) (err error) {
	for i, arg := range args {
		if list, ok := arg.(numberList); ok {
			args[i] = d.spellList(list)
		} else if args[i], err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return err
		}
	}
	return nil
}

func (d Dialect) spellList(list numberList) any {
	if d == Postgres {
		return []int64(list)
	}
	text := []byte{'['}
	for _, number := range list {
		text = append(strconv.AppendInt(text, number, 10), ',')
	}
	return strings.TrimSuffix(string(text), ",") + "]"
}

// IsDuplicate reports that a unique index refused a row.
func IsDuplicate(err error) bool {
	return hasCode(err, "23505", sqlite3.SQLITE_CONSTRAINT_UNIQUE) || hasCode(err, "23505", sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)
}

// explain adds words for users to the failures that they can act on.
func explain(err error) error {
	switch {
	case err == nil || fault.Is(err, fault.DiskFull) || fault.Is(err, fault.Unavailable): // by a query within the transaction
	case isDiskFull(err):
		return fmt.Errorf("%w: %w", fault.ErrDiskFull, err)
	case isDeadlock(err):
		return fmt.Errorf("%w: %w", fault.New(fault.Unavailable, "another change was being made at the same time; try again"), err)
	case isOutOfReach(err):
		// A commit whose answer was lost may have happened, so this promises nothing about the request.
		return fmt.Errorf("%w: %w", fault.New(fault.Unavailable, "the database cannot be reached; try again shortly"), err)
	}
	return err
}

// isDiskFull includes a quota or a limit on a file's size, which SQLite reports as a failed write.
func isDiskFull(err error) bool {
	return hasCode(err, "53100", sqlite3.SQLITE_FULL) || hasCode(err, "53100", sqlite3.SQLITE_IOERR_WRITE) || hasCode(err, "53100", sqlite3.SQLITE_IOERR_SHMSIZE)
}

func isDeadlock(err error) bool { return hasCode(err, "40P01", sqlite3.SQLITE_LOCKED) }

func isOutOfReach(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(e.Code, "08") || strings.HasPrefix(e.Code, "57P") || e.Code == "53300" // cut off, restarting, too many clients
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return refused || broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.ErrUnexpectedEOF)
}

func hasCode(err error, postgresCode string, sqliteCode int) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code == postgresCode
	}
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && e.Code() == sqliteCode
}
