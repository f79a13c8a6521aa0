package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

type accountCommand struct {
	Create         accountCreateCommand `cmd:"" help:"Create an account, and print its administrator's API token and link."`
	ResetPassword  accountResetCommand  `cmd:"" help:"Print a link on which a user chooses a new password."`
	AllowPasswords accountAllowCommand  `cmd:"" help:"Let an account that requires single sign-on use passwords again."`
}

// linkFlags are for the commands that print a link into the portal.
type linkFlags struct {
	dataFlags
	PublicURL string `help:"Where users reach the server, for the link." default:"http://127.0.0.1:8080" placeholder:"URL"`
}

func (f linkFlags) withAccounts(ctx context.Context, work func(*account.Service) error) error {
	db, err := store.Open(ctx, f.location())
	if err != nil {
		return err
	}
	defer db.Close()

	return work(&account.Service{DB: db, Now: chrono.Now, PublicURL: strings.TrimSuffix(f.PublicURL, "/")})
}

type accountCreateCommand struct {
	linkFlags
	Name       string `required:"" help:"The hotel's or the group's name."`
	AdminEmail string `required:"" help:"The first administrator's e-mail address." placeholder:"ADDRESS"`
}

func (c *accountCreateCommand) Run(ctx context.Context, out io.Writer) error {
	return c.withAccounts(ctx, func(accounts *account.Service) error {
		created, err := accounts.Create(ctx, c.Name, c.AdminEmail)
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(created)
	})
}

type accountResetCommand struct {
	linkFlags
	Email string `required:"" help:"The user's e-mail address." placeholder:"ADDRESS"`
}

func (c *accountResetCommand) Run(ctx context.Context, out io.Writer) error {
	if err := c.location().RequireExisting(); err != nil {
		return err
	}

	return c.withAccounts(ctx, func(accounts *account.Service) error {
		links, err := accounts.ResetLinks(ctx, c.Email)
		if err != nil {
			return err
		}

		if len(links) == 1 {
			fmt.Fprintln(out, links[0].URL)
			return nil
		}
		for _, link := range links {
			fmt.Fprintf(out, "%s\t%s\n", link.URL, link.AccountName)
		}
		return nil
	})
}

type accountAllowCommand struct {
	linkFlags
	AdminEmail string `required:"" help:"The address of one of the account's administrators." placeholder:"ADDRESS"`
}

func (c *accountAllowCommand) Run(ctx context.Context, out io.Writer) error {
	if err := c.location().RequireExisting(); err != nil {
		return err
	}

	return c.withAccounts(ctx, func(accounts *account.Service) error {
		names, err := accounts.AllowPasswords(ctx, c.AdminEmail)
		if err != nil {
			return err
		}
		for _, name := range names {
			fmt.Fprintf(out, "%s takes passwords again. For a user without one, run: account reset-password\n", name)
		}
		return nil
	})
}
