package secret_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestBoxOpensOnlyWhatItSealed(t *testing.T) {
	box, err := secret.NewBox(secret.NewKey() + "\n")
	servertest.Must(t, err)
	other, err := secret.NewBox(secret.NewKey())
	servertest.Must(t, err)

	for _, text := range []string{"", "příliš\x00tajné"} {
		opened, err := box.Open(box.Seal(text))
		servertest.Must(t, err)
		servertest.Equal(t, "opened", opened, text)
	}

	sealed := box.Seal("secret")
	if bytes.Equal(sealed, box.Seal("secret")) {
		t.Error("equal secrets can be told from their sealed form")
	}

	for name, bad := range map[string][]byte{
		"another key's": other.Seal("secret"),
		"a cut":         sealed[:5],
		"an altered":    append([]byte{^sealed[0]}, sealed[1:]...),
	} {
		if _, err := box.Open(bad); err == nil {
			t.Errorf("%s secret was opened", name)
		}
	}
}

func TestUnlockRefusesAnyKeyButTheFirst(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db, elsewhere := storetest.Open(t, at), t.TempDir()
		box, err := secret.Unlock(t.Context(), db, "", at.Folder)
		servertest.Must(t, err)

		path := filepath.Join(at.Folder, secret.KeyFileName)
		if file, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
			t.Errorf("the key file: %v, %v", file, err)
		}

		key, err := os.ReadFile(path)
		servertest.Must(t, err)
		for given, folder := range map[string]string{"": at.Folder, string(key): elsewhere} {
			again, err := secret.Unlock(t.Context(), db, given, folder)
			servertest.Must(t, err)
			_, err = again.Open(box.Seal("secret"))
			servertest.Must(t, err)
		}

		for given, want := range map[string]string{
			secret.NewKey(): "wrong secret key",
			"":              "no secret key",
			"c2hvcnQ=":      "32 bytes",
			"?":             "32 bytes",
		} {
			_, err := secret.Unlock(t.Context(), db, given, elsewhere)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}

		if made, _ := os.ReadDir(elsewhere); len(made) > 0 {
			t.Errorf("a refusal left %v behind", made)
		}
	})
}

func TestNoSecretCanBeReadInTheDatabase(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		const urlToken = "tok3n-of-the-receiver"
		h := servertest.Start(t, at).NewAccount().NewHotel("Hotel Aurora")
		h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL += "?token=" + urlToken })
		h.Undercut(18000, 30)
		h.Settled()

		rawKey, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(h.Key, "whsec_"))
		servertest.Must(t, err)
		stored := everyValue(t, h.Server.DB) + h.Server.Logged.String()

		for text, want := range map[string]bool{
			"Hotel Aurora": true,
			urlToken:       false,
			h.Token:        false,
			h.Key[6:]:      false,
			string(rawKey): false,
		} {
			if strings.Contains(stored, text) != want {
				t.Errorf("%q can be read: %t", text, !want)
			}
		}
	})
}

func everyValue(t *testing.T, db *store.DB) string {
	t.Helper()
	listTables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	listColumns := `SELECT name FROM pragma_table_info($1)`
	if db.Dialect() == store.Postgres {
		listTables = `SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()`
		listColumns = `SELECT column_name FROM information_schema.columns
			WHERE table_schema = current_schema() AND table_name = $1`
	}

	var all strings.Builder
	tables, err := store.Values[string](t.Context(), db, store.Unscoped, listTables)
	servertest.Must(t, err)
	for _, table := range tables {
		columns, err := store.Values[string](t.Context(), db, store.Unscoped, listColumns, table)
		servertest.Must(t, err)
		for _, column := range columns {
			values, err := store.Values[any](t.Context(), db, store.Unscoped,
				fmt.Sprintf(`SELECT %q FROM %q`, column, table))
			servertest.Must(t, err)
			fmt.Fprintf(&all, "%s\n", values)
		}
	}
	return all.String()
}
