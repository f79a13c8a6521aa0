package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"modernc.org/sqlite"
)

// FileName is the SQLite database within the data folder.
const FileName = "stayparity.db"

// The settings are in the connection string, so that every connection of a pool gets them.
const (
	waitForLocks       = "_pragma=busy_timeout(30000)"
	enforceForeignKeys = "&_pragma=foreign_keys(1)"

	sharedSettings = waitForLocks + "&_time_format=sqlite"
	readerSettings = sharedSettings + "&_pragma=query_only(1)&_pragma=cache_size(-1000)" // KiB; any write empties it
	writerSettings = sharedSettings +
		"&_txlock=immediate" +
		"&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(full)" +
		"&_pragma=temp_store(memory)" +
		"&_pragma=cache_size(-8000)" + // KiB
		"&_pragma=wal_autocheckpoint(4000)" + // pages of 4 KiB
		"&_pragma=journal_size_limit(25165824)" // below maxLogBytes
)

func openSQLite(at Location) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(at.Folder, FileName))
	if err != nil {
		return nil, fmt.Errorf("finding the data folder: %w", err)
	}
	if err := os.MkdirAll(at.Folder, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}

	// SQLite would make the file readable by everyone. Its journals copy the mode of this one.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	// As durable as fsync, without waiting for the file's timestamps. A system that lacks it keeps fsync.
	_, _ = sqlite.Fdatasync(true)

	writer, err := openFile(path, writerSettings+enforceForeignKeys)
	if err != nil {
		return nil, err
	}
	reader, err := openFile(path, readerSettings)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	setPoolSize(writer, 1)
	setPoolSize(reader, max(16, 2*runtime.GOMAXPROCS(0)))
	reader.SetConnMaxIdleTime(30 * time.Second) // each holds a cache and the parsed schema

	return &DB{dialect: SQLite, writer: writer, reader: reader, file: path, crowdsTurn: semaphore.NewWeighted(1)}, nil
}

func openFile(absolutePath, settings string) (*sql.DB, error) {
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolutePath), "/"), // a Windows path has no slash in front
		RawQuery: settings,
	}
	return sql.Open("sqlite", address.String())
}

// RequireExisting fails where Open would make a new SQLite database. Commands that only read or change
// what is there call it first, so that a wrong folder is not taken for an empty installation.
func (at Location) RequireExisting() error {
	if at.URL != "" {
		return nil
	}
	_, err := existingFile(at.Folder)
	return err
}

func existingFile(folder string) (absolutePath string, err error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err != nil {
		return "", fmt.Errorf("finding the data folder: %w", err)
	}

	_, err = os.Stat(path)
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("there is no database at %s; name the data folder with --data", path)
	}
	return path, err
}

// openExisting neither creates a database nor migrates it.
func openExisting(folder, settings string) (*sql.DB, error) {
	path, err := existingFile(folder)
	if err != nil {
		return nil, err
	}
	return openFile(path, settings)
}

// Snapshot writes a folder's SQLite database to a new file as it is at one moment, while a server may
// go on writing. It migrates nothing, so a newer program can take one before an upgrade.
func Snapshot(ctx context.Context, folder, to string) error {
	if err := requireNotMoved(folder); err != nil {
		return err
	}
	db, err := openExisting(folder, waitForLocks)
	if err != nil {
		return err
	}
	defer db.Close()

	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, to); err != nil {
		return fmt.Errorf("copying the database: %w", err)
	}
	return nil
}
