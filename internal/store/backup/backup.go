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

const (
	ownerOnly     = 0o600
	scratchPrefix = ".stayparity-backup-"
)

// Write makes a new backup file, which only its owner can read, while a server may go on running.
// A key that comes from the environment stays out of it.
func Write(ctx context.Context, folder, file string, keyFromEnvironment bool) (withKey bool, err error) {
	taken, err := exists(file)
	if err != nil {
		return false, err
	}
	if taken {
		return false, fmt.Errorf("%s already exists; a backup never replaces a file", file)
	}

	// The work is done beside the result, so that a backup that is cut short never has its name.
	scratch, err := os.MkdirTemp(filepath.Dir(file), scratchPrefix)
	if err != nil {
		return false, fmt.Errorf("cannot write beside %s: %w", file, errors.Unwrap(err))
	}
	defer os.RemoveAll(scratch)

	snapshot := filepath.Join(scratch, store.FileName)
	if err := store.Snapshot(ctx, folder, snapshot); err != nil {
		return false, err
	}

	contents := []string{snapshot}
	keyFile := filepath.Join(folder, secret.KeyFileName)
	hasKeyFile, err := exists(keyFile)
	if err != nil {
		return false, err
	}
	withKey = hasKeyFile && !keyFromEnvironment
	if withKey {
		contents = append(contents, keyFile)
	}

	archive := filepath.Join(scratch, "backup.zip")
	if err := createFile(archive, func(w io.Writer) error { return writeZIP(w, contents) }); err != nil {
		return false, fmt.Errorf("packing the backup: %w", err)
	}
	return withKey, os.Rename(archive, file)
}

func writeZIP(w io.Writer, paths []string) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})

	for _, path := range paths {
		header := zip.FileHeader{Name: filepath.Base(path), Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(ownerOnly)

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

// createFile has a new file on disk by the time that it returns.
func createFile(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	defer file.Close()

	if err := fill(file); err != nil {
		return err
	}
	return file.Sync()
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

// exists fails if it cannot tell, as in a folder that this user may not enter.
func exists(path string) (bool, error) {
	_, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("cannot reach %s: %w", path, errors.Unwrap(err))
	}
	return true, nil
}
