package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrate goes forward only, and refuses a database that a later release has migrated.
func (db *DB) migrate(ctx context.Context) error {
	migrations, err := db.migrations()
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.Dialect(db.dialect), db.writer, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("its schema is version %d, but this program knows only up to %d: run the newer StayParity", stored, known)
	}
	return err
}

func (db *DB) migrations() ([]*goose.Migration, error) {
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	migrations := make([]*goose.Migration, len(names))
	for i, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		migrations[i] = goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			statements, err := migrationFiles.ReadFile(name)
			if err == nil {
				_, err = tx.ExecContext(ctx, db.dialect.spellSchema(string(statements)))
			}
			return err
		}}, nil)
	}
	return migrations, nil
}

// Alone runs a change of schema while no other process runs one.
func (db *DB) Alone(ctx context.Context, work func(context.Context) error) error {
	if db.dialect == SQLite {
		lock := flock.New(db.lockFile)
		if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
			return err
		}
		return errors.Join(work(ctx), lock.Unlock())
	}
	return db.Write(ctx, func(tx *Tx) error {
		if _, err := tx.Exec(ctx, Unscoped, `SELECT pg_advisory_xact_lock(hashtext('stayparity ' || current_schema()))`); err != nil {
			return err
		}
		return work(ctx)
	})
}
