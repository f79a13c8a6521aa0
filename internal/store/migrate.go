package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrate goes forward only, and refuses a database that a later release has migrated.
func (db *DB) migrate(ctx context.Context) error {
	migrations, err := db.dialect.migrations()
	if err != nil {
		return fmt.Errorf("reading the migrations: %w", err)
	}

	connections := db.writer
	if db.dialect == SQLite {
		// With foreign keys on, rebuilding a table would delete the rows that refer to it.
		if connections, err = openFile(db.file, writerSettings); err != nil {
			return err
		}
		defer connections.Close()
	}

	provider, err := goose.NewProvider(goose.Dialect(db.dialect), connections, nil,
		goose.WithGoMigrations(migrations...),
		goose.WithDisableGlobalRegistry(true),
	)
	if err != nil {
		return fmt.Errorf("preparing the migrations: %w", err)
	}

	_, err = provider.Up(ctx)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == insufficientPrivilege {
		return fmt.Errorf("the role in the database URL must own the database and its tables: %w", refusal)
	}
	if err != nil {
		return fmt.Errorf("migrating: %w", err)
	}

	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("reading the schema's version: %w", err)
	}
	if stored > known {
		return fmt.Errorf("its schema is version %d, but this program knows only up to %d: run the newer StayParity",
			stored, known)
	}
	return nil
}

// migrations are the SQL files, in the dialect's spelling. Where the databases need different statements,
// a migration is two files, which end in .sqlite.sql and .postgres.sql.
func (d Dialect) migrations() ([]*goose.Migration, error) {
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return nil, err
	}

	otherEnding := ".sqlite.sql"
	if d == SQLite {
		otherEnding = ".postgres.sql"
	}

	var migrations []*goose.Migration
	for _, name := range names {
		if strings.HasSuffix(name, otherEnding) {
			continue
		}

		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		statements, err := migrationFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}

		up := func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, d.translateSchema(string(statements)))
			return err
		}
		migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: up}, nil))
	}
	return migrations, nil
}

// WithSchemaLock runs a change of schema while no other process runs one.
func (db *DB) WithSchemaLock(ctx context.Context, work func(context.Context) error) error {
	if db.dialect == SQLite {
		lock := flock.New(db.file + "-lock")
		if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
			return fmt.Errorf("locking the schema: %w", err)
		}
		return errors.Join(work(ctx), lock.Unlock())
	}

	// The transaction only holds the lock. The work runs on other connections.
	return db.Write(ctx, func(tx *Tx) error {
		_, err := tx.Exec(ctx, Unscoped, `SELECT pg_advisory_xact_lock(hashtext('stayparity ' || current_schema()))`)
		if err != nil {
			return fmt.Errorf("locking the schema: %w", err)
		}
		return work(ctx)
	})
}
