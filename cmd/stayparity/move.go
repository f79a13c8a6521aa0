package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

type moveCommand struct{ dataFlags }

func (c *moveCommand) Run(ctx context.Context, out io.Writer) error {
	if c.DatabaseURL == "" {
		return errors.New("name the PostgreSQL database to move to with --database-url")
	}

	config := c.config()
	rows, err := store.MoveToPostgres(ctx, config.Data)
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "Copied %d rows. From now on, give this --database-url to the server, "+
		"and to the commands that use its data.\n", rows)
	if config.SecretKey == "" {
		fmt.Fprintf(out, "Keep %s: every node needs that file, or its text as STAYPARITY_SECRET_KEY.\n",
			filepath.Join(c.Data, secret.KeyFileName))
	}
	return nil
}
