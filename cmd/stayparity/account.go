package main

import (
	"context"
	"encoding/json"
	"io"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

type accountCommand struct {
	Create accountCreateCommand `cmd:"" help:"Create an account, and print its administrator's API token."`
}

type accountCreateCommand struct {
	dataFlags
	Name       string `required:"" help:"The hotel's or the group's name."`
	AdminEmail string `required:"" help:"The first administrator's e-mail address." placeholder:"ADDRESS"`
}

func (c *accountCreateCommand) Run(ctx context.Context, out io.Writer) error {
	db, err := store.Open(ctx, c.config().Data)
	if err != nil {
		return err
	}
	defer db.Close()
	created, err := (&account.Service{DB: db, Now: chrono.Now}).Create(ctx, c.Name, c.AdminEmail)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(created)
}
