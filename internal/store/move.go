package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	sqlite3 "modernc.org/sqlite/lib"
)

// MovedFileName marks a data folder whose SQLite database was left behind by a move.
const MovedFileName = "moved-to-postgres"

// MoveToPostgres copies every table of the SQLite database in at.Folder to the unused database at at.URL,
// in one transaction, and counts the rows. Tables, columns and their order come from the two schemas.
func MoveToPostgres(ctx context.Context, at Location) (rows int64, err error) {
	source, err := openUpToDateAndAlone(ctx, at.Folder)
	if err != nil {
		return 0, err
	}
	defer source.Close()

	target, err := Open(ctx, at)
	if err != nil {
		return 0, err
	}
	defer target.Close()

	err = target.Write(ctx, func(tx *Tx) error {
		used, err := Value[bool](ctx, tx, Unscoped,
			`SELECT key_proof IS NOT NULL OR EXISTS (SELECT FROM accounts) FROM installation FOR UPDATE`)
		if err != nil {
			return fmt.Errorf("looking at the PostgreSQL database: %w", err)
		}
		if used {
			return errors.New("StayParity has already used this PostgreSQL database; move into a new, empty one")
		}

		rows, err = copyTables(ctx, untranslated{source}, tx)
		return err
	})
	if err != nil {
		return 0, err
	}

	if err := os.WriteFile(filepath.Join(at.Folder, MovedFileName), nil, 0o600); err != nil {
		return 0, fmt.Errorf("the data is in PostgreSQL, but marking the folder as moved failed: %w", err)
	}
	return rows, nil
}

// requireNotMoved keeps a command that lacks the database's URL from succeeding on data that nobody uses any more.
func requireNotMoved(folder string) error {
	mark := filepath.Join(folder, MovedFileName)
	if _, err := os.Stat(mark); err == nil {
		return fmt.Errorf("this folder's data was moved to PostgreSQL, so give --database-url; "+
			"to go back to SQLite as it was then, delete %s", mark)
	}
	return nil // a folder that cannot be read fails when it is opened
}

// openUpToDateAndAlone first makes sure that no server runs, since an older one must not be migrated under.
func openUpToDateAndAlone(ctx context.Context, folder string) (*sql.DB, error) {
	alone, err := openAlone(ctx, folder)
	if err != nil {
		return nil, err
	}
	alone.Close()

	migrated, err := open(ctx, Location{Folder: folder})
	if err != nil {
		return nil, err
	}
	migrated.Close()

	return openAlone(ctx, folder)
}

// openAlone fails while another process has the database open, and keeps all others out until it is closed.
func openAlone(ctx context.Context, folder string) (*sql.DB, error) {
	db, err := openExisting(folder, "_pragma=locking_mode(exclusive)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)

	_, err = db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`)
	if err == nil {
		return db, nil
	}

	db.Close()
	if hasSQLiteCode(err, sqlite3.SQLITE_BUSY) {
		return nil, errors.New("the SQLite database is in use; " +
			"stop the server first, or what it stores from now on would be left behind")
	}
	return nil, fmt.Errorf("locking the SQLite database: %w", err)
}

// untranslated is a Querier that takes SQL as it is.
type untranslated struct{ *sql.DB }

func (u untranslated) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	return u.QueryContext(ctx, query, args...)
}

func copyTables(ctx context.Context, source untranslated, tx *Tx) (total int64, err error) {
	// The migrator and the job queue make their own tables on each database. Due times are in ours.
	tables, err := Values[string](ctx, source, Unscoped, `
		SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'goose_*' AND name NOT GLOB 'river_*'
		ORDER BY name`)
	if err != nil {
		return 0, fmt.Errorf("listing the tables: %w", err)
	}
	if tables, err = parentsFirst(ctx, source, tables); err != nil {
		return 0, err
	}

	// Migrations put a few rows in.
	all := `"` + strings.Join(tables, `", "`) + `"`
	if _, err := tx.Exec(ctx, Unscoped, `TRUNCATE `+all); err != nil {
		return 0, fmt.Errorf("emptying the tables: %w", err)
	}

	for _, table := range tables {
		rows, err := copyTable(ctx, source, tx, table)
		if err != nil {
			return 0, fmt.Errorf("copying the table %s: %w", table, err)
		}
		total += rows
	}

	_, err = tx.Exec(ctx, Unscoped, `ANALYZE `+all)
	return total, err
}

// parentsFirst puts each table after those that its foreign keys refer to.
func parentsFirst(ctx context.Context, source untranslated, tables []string) (ordered []string, err error) {
	seen := map[string]bool{}
	var visit func(tables []string) error
	visit = func(tables []string) error {
		for _, table := range tables {
			if seen[table] {
				continue
			}
			seen[table] = true

			parents, err := Values[string](ctx, source, Unscoped,
				`SELECT "table" FROM pragma_foreign_key_list($1)`, table)
			if err != nil {
				return err
			}
			if err := visit(parents); err != nil {
				return err
			}
			ordered = append(ordered, table)
		}
		return nil
	}

	err = visit(tables)
	return ordered, err
}

func copyTable(ctx context.Context, source untranslated, tx *Tx, table string) (copied int64, err error) {
	booleans, err := Values[string](ctx, source, Unscoped,
		`SELECT name FROM pragma_table_info($1) WHERE upper(type) = 'BOOLEAN'`, table)
	if err != nil {
		return 0, err
	}

	rows, err := source.QueryContext(ctx, `SELECT * FROM "`+table+`"`)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}

	values := make([]any, len(columns))
	cells := make([]any, len(columns))
	for i, column := range columns {
		cells[i] = cell{into: &values[i], boolean: slices.Contains(booleans, column)}
	}
	nextRow := func() ([]any, error) {
		if !rows.Next() {
			return nil, nil // no more rows
		}
		return values, rows.Scan(cells...)
	}

	err = tx.conn.Raw(func(conn any) error {
		copied, err = conn.(*stdlib.Conn).Conn().CopyFrom(ctx, pgx.Identifier{table}, columns,
			pgx.CopyFromFunc(nextRow))
		return err
	})
	return copied, errors.Join(err, rows.Err())
}

// cell takes one of SQLite's values in the form that PostgreSQL wants.
type cell struct {
	into    *any
	boolean bool
}

func (c cell) Scan(value any) error {
	*c.into = value
	if number, ok := value.(int64); ok && c.boolean {
		*c.into = number != 0
	} else if bytes, ok := value.([]byte); ok && bytes == nil {
		*c.into = []byte{} // empty, which is not NULL
	}
	return nil
}
