package secret

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stayparity/stayparity/internal/store"
)

// KeyFileName is the secret key's file within the data folder.
const KeyFileName = "secret.key"

// Unlock returns the box for a database's secrets. Without a key it uses the data folder's key file, and
// makes one for a new database. It refuses any key but the one that the database was first opened with.
func Unlock(ctx context.Context, db *store.DB, key, folder string) (box *Box, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		// The proof is a known text, sealed with the database's key.
		proof, err := store.Value[[]byte](ctx, tx, store.Unscoped, `SELECT key_proof FROM installation FOR UPDATE`)
		if err != nil {
			return fmt.Errorf("reading the proof of the secret key: %w", err)
		}
		isNewDatabase := proof == nil

		if key == "" {
			if key, err = keyFromFile(folder, isNewDatabase); err != nil {
				return err
			}
		}
		if box, err = NewBox(key); err != nil {
			return err
		}

		if isNewDatabase {
			_, err := tx.Exec(ctx, store.Unscoped, `UPDATE installation SET key_proof = $1`, box.Seal("StayParity"))
			return err
		}
		if _, err := box.Open(proof); err != nil {
			return errors.New("wrong secret key: this database's secrets were encrypted with another; " +
				"set STAYPARITY_SECRET_KEY to that one")
		}
		return nil
	})
	return box, err
}

func keyFromFile(folder string, mayCreate bool) (string, error) {
	path := filepath.Join(folder, KeyFileName)

	stored, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return string(stored), err
	}
	if !mayCreate {
		return "", fmt.Errorf("no secret key: this database's secrets are encrypted, "+
			"but STAYPARITY_SECRET_KEY is not set and %s is missing", path)
	}

	key := NewKey()
	if err := writeKeyFile(path, key); err != nil {
		return "", fmt.Errorf("saving a new secret key: %w", err)
	}
	return key, nil
}

func writeKeyFile(path, key string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()

	if _, err := file.WriteString(key + "\n"); err != nil {
		return err
	}
	return file.Sync() // the key must be on disk before the database depends on it
}
