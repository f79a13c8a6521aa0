package store_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// release is what a released version said of its database just before the dump beside it was taken.
// testdata has a folder for each release, with DATABASE.sql and DATABASE.json.
type release struct {
	At        chrono.Instant
	SecretKey string
	APIToken  string
	Replies   map[string]any // to GET, by path
}

func TestTheDatabaseOfEveryReleaseOpensWhole(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/*.*.*")
	servertest.Must(t, err)

	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, at store.Location) {
				old := loadRelease(t, folder, at)
				admin := startOn(t, old, at)

				for path, before := range old.Replies {
					var after any
					servertest.Must(t, json.Unmarshal(admin.OK("GET", path, nil), &after))
					for _, difference := range lostOrChanged(before, after, path) {
						t.Error(difference)
					}
				}
			})
		})
	}
}

// loadRelease fills an empty database from a release's dump, without migrating it.
func loadRelease(t *testing.T, folder string, at store.Location) (old release) {
	name, driver, address := "sqlite", "sqlite", filepath.Join(at.Folder, store.FileName)
	if at.URL != "" {
		name, driver, address = "postgres", "pgx", at.URL
	}

	dump, err := os.ReadFile(filepath.Join(folder, name+".sql"))
	servertest.Must(t, err)
	db, err := sql.Open(driver, address)
	servertest.Must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), string(dump))
	servertest.Must(t, err)

	description, err := os.ReadFile(filepath.Join(folder, name+".json"))
	servertest.Must(t, err)
	servertest.Must(t, json.Unmarshal(description, &old))
	return old
}

// startOn starts today's server with its clock stopped at the time of the dump, so that nothing expires or falls due.
func startOn(t *testing.T, old release, at store.Location) *servertest.Account {
	s := servertest.Start(t, at, func(config *server.Config) {
		config.Now = func() chrono.Instant { return old.At.Add(time.Second) }
		config.SecretKey = old.SecretKey
		config.SMTPURL = mailtest.Start(t).URL
		config.MailFrom = "parity@hotel.example"
	})
	return &servertest.Account{Server: s, Token: old.APIToken}
}

// wording is the fields that are for people to read, and so are free to change.
var wording = []string{"causeFacts", "causeLabel", "nextStep", "formula", "message"}

// lostOrChanged lists where one JSON value lacks or changes something that an older one has. It may have more.
func lostOrChanged(before, after any, at string) (differences []string) {
	switch before := before.(type) {
	case map[string]any:
		after, _ := after.(map[string]any)
		for name, value := range before {
			if !slices.Contains(wording, name) {
				differences = append(differences, lostOrChanged(value, after[name], at+" ."+name)...)
			}
		}
		return differences

	case []any:
		after, _ := after.([]any)
		// The list of providers grows from release to release.
		if len(after) != len(before) && !strings.HasPrefix(at, "/sources") {
			return []string{fmt.Sprintf("%s had %d items, and has %d", at, len(before), len(after))}
		}
		for i, item := range before {
			if i >= len(after) {
				return append(differences, fmt.Sprintf("%s[%d] is gone", at, i))
			}
			differences = append(differences, lostOrChanged(item, after[i], fmt.Sprintf("%s[%d]", at, i))...)
		}
		return differences

	default:
		if before != after {
			return []string{fmt.Sprintf("%s was %v, and is %v", at, before, after)}
		}
		return nil
	}
}
