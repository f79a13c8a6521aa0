package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Restore unpacks a backup into a folder that holds no data. It leaves nothing there unless the database
// opens and its secrets can be read, with key or else with the backup's own.
func Restore(ctx context.Context, file, folder, key string) error {
	// A journal that another database left behind would be played into this one.
	for _, name := range []string{store.FileName, store.FileName + "-wal", secret.KeyFileName} {
		path := filepath.Join(folder, name)
		taken, err := exists(path)
		if err != nil {
			return err
		}
		if taken {
			return fmt.Errorf(
				"%s already exists; restore into a new folder, or stop the server and move this one aside", path)
		}
	}

	archive, err := zip.OpenReader(file)
	if err != nil {
		return fmt.Errorf("%s is not a whole StayParity backup: %w", file, err)
	}
	defer archive.Close()

	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("making the data folder: %w", err)
	}
	scratch, err := os.MkdirTemp(folder, ".restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	names := []string{store.FileName}
	_, err = fs.Stat(archive, secret.KeyFileName)
	hasKeyFile := err == nil
	if hasKeyFile {
		names = []string{secret.KeyFileName, store.FileName} // the database is never in place without its key
	}

	for _, name := range names {
		unpack := func(w io.Writer) error { return copyFile(w, archive, name) }
		if err := createFile(filepath.Join(scratch, name), unpack); err != nil {
			return fmt.Errorf("unpacking %s: %w", file, err)
		}
	}
	if err := verify(ctx, scratch, key, hasKeyFile); err != nil {
		return err
	}

	for _, name := range names {
		if err := os.Rename(filepath.Join(scratch, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// verify opens the database, and its secrets if it has ever had a key.
func verify(ctx context.Context, folder, key string, hasKeyFile bool) (err error) {
	db, err := store.Open(ctx, store.Location{Folder: folder})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	sealed, err := store.Value[bool](ctx, db, store.Unscoped, `SELECT key_proof IS NOT NULL FROM installation`)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	if !sealed {
		return nil
	}

	if key == "" && !hasKeyFile {
		return errors.New("this backup holds no secret key; set STAYPARITY_SECRET_KEY to the one that its server had")
	}
	_, err = secret.Unlock(ctx, db, key, folder)
	return err
}
