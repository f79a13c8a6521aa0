package main

import (
	"os"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/store"
)

// dataFlags say where the data is, for every command that opens it.
type dataFlags struct {
	Data        string `help:"The folder for the SQLite database and the secret key's file." default:"stayparity-data" placeholder:"DIR"`
	DatabaseURL string `help:"Keep the data in PostgreSQL instead." placeholder:"postgres://…"`
}

func (f dataFlags) location() store.Location {
	return store.Location{Folder: f.Data, URL: f.DatabaseURL}
}

func (f dataFlags) config() server.Config {
	return server.Config{
		Data:      f.location(),
		SecretKey: os.Getenv("STAYPARITY_SECRET_KEY"), // no flag, which anyone on the machine could read
		Version:   buildVersion(),
	}
}
