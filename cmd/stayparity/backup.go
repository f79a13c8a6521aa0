package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/stayparity/stayparity/internal/store/backup"
)

type backupCommand struct {
	dataFlags
	File string `arg:"" help:"The file to write, such as stayparity-2027-03-12.zip."`
}

func (c *backupCommand) Run(ctx context.Context, out io.Writer) error {
	if c.DatabaseURL != "" {
		return errors.New("backup is for SQLite; back up PostgreSQL with pg_dump, and keep the secret key as well")
	}

	keyFromEnvironment := c.config().SecretKey != ""
	withKey, err := backup.Write(ctx, c.Data, c.File, keyFromEnvironment)
	if err != nil {
		return err
	}

	if withKey {
		fmt.Fprintf(out, "Wrote %s. It holds the secret key too, so keep it private.\n", c.File)
	} else {
		fmt.Fprintf(out, "Wrote %s, without the secret key. "+
			"Keep the server's STAYPARITY_SECRET_KEY somewhere safe: restore needs it.\n", c.File)
	}
	return nil
}

type restoreCommand struct {
	dataFlags
	File string `arg:"" help:"A file that backup wrote."`
}

func (c *restoreCommand) Run(ctx context.Context, out io.Writer) error {
	if c.DatabaseURL != "" {
		return errors.New(
			"restore makes a SQLite data folder; run it without a database URL, and then move-to-postgres")
	}

	if err := backup.Restore(ctx, c.File, c.Data, c.config().SecretKey); err != nil {
		return err
	}
	fmt.Fprintf(out, "Restored into %s. Start the server on that folder.\n", c.Data)
	return nil
}
