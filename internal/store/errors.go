package store

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// PostgreSQL's error codes, and the classes that some start with.
const (
	uniqueViolation       = "23505"
	deadlockDetected      = "40P01"
	insufficientPrivilege = "42501"
	diskFull              = "53100"
	tooManyConnections    = "53300"
	connectionException   = "08"
	operatorIntervention  = "57P"
)

var (
	errDeadlock = fault.New(fault.Unavailable, "another change was being made at the same time; try again")
	// A commit whose answer was lost may have happened, so this promises nothing about the request.
	errUnreachable = fault.New(fault.Unavailable, "the database cannot be reached; try again shortly")
)

// explain adds words for users to the failures that they can act on.
func explain(err error) error {
	if err == nil {
		return nil
	}

	switch {
	case fault.Is(err, fault.DiskFull), fault.Is(err, fault.Unavailable):
		return err // a query within the transaction has explained it
	case isDiskFull(err):
		return fmt.Errorf("%w: %w", fault.ErrDiskFull, err)
	case isDeadlock(err):
		return fmt.Errorf("%w: %w", errDeadlock, err)
	case isUnreachable(err):
		return fmt.Errorf("%w: %w", errUnreachable, err)
	default:
		return err
	}
}

// IsDuplicate reports that a unique index refused a row.
func IsDuplicate(err error) bool {
	return postgresCode(err) == uniqueViolation ||
		hasSQLiteCode(err, sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)
}

// isDiskFull includes a quota or a limit on a file's size, which SQLite reports as a failed write.
func isDiskFull(err error) bool {
	return postgresCode(err) == diskFull ||
		hasSQLiteCode(err, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
}

func isDeadlock(err error) bool {
	return postgresCode(err) == deadlockDetected || hasSQLiteCode(err, sqlite3.SQLITE_LOCKED)
}

func isUnreachable(err error) bool {
	if code := postgresCode(err); code != "" {
		return strings.HasPrefix(code, connectionException) ||
			strings.HasPrefix(code, operatorIntervention) ||
			code == tooManyConnections
	}

	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return refused ||
		broken ||
		errors.Is(err, driver.ErrBadConn) ||
		errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF)
}

// postgresCode is empty unless the error is one that PostgreSQL sent.
func postgresCode(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	return ""
}

func hasSQLiteCode(err error, codes ...int) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(codes, e.Code())
}
