package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Snapshot writes a folder's SQLite database to a new file as it is at one moment, while a server may
// go on writing. It migrates nothing, so a newer program can take one before an upgrade.
func Snapshot(ctx context.Context, folder, to string) error {
	db, err := openAsItIs(folder, "_pragma=busy_timeout(30000)")
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, to)
	return err
}

// openAsItIs neither creates a database nor migrates it.
func openAsItIs(folder, options string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no database at %s; name the data folder with --data", path)
	} else if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.Open("sqlite", address.String())
}
