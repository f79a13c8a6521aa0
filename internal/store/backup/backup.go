// Package backup keeps a SQLite data folder in one ZIP file: the whole database, and the secret key's file.
package backup

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Write makes a new backup file, which only its owner can read, while a server may go on running.
// A key that comes from the environment stays out of it.
func Write(ctx context.Context, folder, file string, keyFromEnvironment bool) (withKey bool, err error) {
	if err := refuseExisting(file); err != nil {
		return false, fmt.Errorf("%w; a backup never replaces a file", err)
	}
	// Beside the result, so that a backup that is cut short never has its name.
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".stayparity-backup-")
	if err != nil {
		return false, fmt.Errorf("cannot write beside %s: %w", file, errors.Unwrap(err))
	}
	defer os.RemoveAll(scratch)
	snapshot, archive, keyFile := filepath.Join(scratch, store.FileName), filepath.Join(scratch, "backup.zip"), filepath.Join(folder, secret.KeyFileName)
	if err := store.Snapshot(ctx, folder, snapshot); err != nil {
		return false, err
	}
	contents := []string{snapshot}
	if _, err := os.Stat(keyFile); !keyFromEnvironment && !errors.Is(err, fs.ErrNotExist) {
		contents, withKey = append(contents, keyFile), true
	}
	if err := create(archive, func(w io.Writer) error { return pack(w, contents) }); err != nil {
		return false, err
	}
	return withKey, os.Rename(archive, file)
}

func pack(w io.Writer, paths []string) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, path := range paths {
		header := zip.FileHeader{Name: filepath.Base(path), Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(private)
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if err := copyFile(entry, os.DirFS(filepath.Dir(path)), header.Name); err != nil {
			return err
		}
	}
	return archive.Close()
}

const private = 0o600

// create has a new file on disk by the time that it returns.
func create(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Sync(), file.Close())
}

func copyFile(to io.Writer, from fs.FS, name string) error {
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

func refuseExisting(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists", path)
	}
	return nil
}
