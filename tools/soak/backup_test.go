package main

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

// carriesOn starts the server, and shows that the old token, findings, webhook URL and signing key are all there.
func (s *site) carriesOn(before []api.Finding) {
	s.t.Helper()
	s.start()
	want, err := json.Marshal(before)
	must(s.t, err)
	got, err := json.Marshal(s.findings())
	must(s.t, err)
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		s.t.Error(diff)
	}
	s.deliver(len(before) + 1)
}

// deliver posts a check, and waits until its event, the count'th, is signed, sent and recorded.
func (s *site) deliver(count int) {
	s.t.Helper()
	must(s.t, s.check())
	request := s.receiver.Wait("/hook", count)[count-1]
	verifier, err := standardwebhooks.NewWebhook(s.key)
	must(s.t, err)
	must(s.t, verifier.Verify(request.Body, request.Header))
	servertest.Eventually(s.t, "the answer is stored", func() bool {
		path := "/deliveries/" + request.Header.Get("webhook-id")
		d, err := rig.Call[alert.Delivery](s.t.Context(), s.client, "GET", path, nil)
		return err == nil && d.Status == alert.Delivered
	})
}

// addValuables stores a screenshot and a provider's key.
// stillThere reads the one, and has the provider accept the other.
func (s *site) addValuables() (stillThere func()) {
	s.t.Helper()
	ctx, provider := s.t.Context(), httptest.NewServer(sandbox.New(sandbox.Market{Clock: chrono.Now}))
	s.t.Cleanup(provider.Close)
	s.flags = []string{"--provider-url", "serpapi=" + sandbox.URLs(provider.URL)["serpapi"]}
	key := api.KeyChange{Credentials: source.Values{"apiKey": sandbox.Key}}
	_, err := s.client.Do(ctx, "PUT", "/sources/serpapi", key)
	must(s.t, err)

	noise, picture := image.NewGray(image.Rect(0, 0, 1280, 800)), new(bytes.Buffer)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // it never fails
	must(s.t, png.Encode(picture, noise))
	path := "/findings/" + s.findings()[0].ID.String() + "/confirmations"
	_, err = s.client.Do(ctx, "POST", path, api.NewConfirmation{
		Screenshots: [][]byte{picture.Bytes()},
		Prices: confirm.Prices{
			Room:         "Double",
			Board:        parity.Breakfast,
			Cancellation: parity.FreeCancellation,
			Currency:     money.EUR,
			DirectPrice:  20000,
			SellerPrice:  18000,
		},
	})
	must(s.t, err)
	return func() {
		s.t.Helper()
		tried, err := rig.Call[api.KeyTest](ctx, s.client, "POST", "/sources/serpapi/test", nil)
		if err != nil || !tried.OK {
			s.t.Errorf("the provider's key gave %+v, %v", tried, err)
		}
		confirmations, err := rig.Call[store.List[confirm.Confirmation]](ctx, s.client, "GET", path, nil)
		must(s.t, err)
		got, err := s.client.Do(ctx, "GET", "/screenshots/"+confirmations.Items[0].Screenshots[0].String(), nil)
		if err != nil || !bytes.Equal(got, picture.Bytes()) {
			s.t.Errorf("the screenshot came back as %d bytes of %d, %v", len(got), picture.Len(), err)
		}
	}
}

func TestABackupIsRestoredAndThenMovedToPostgreSQLWithNothingLost(t *testing.T) {
	s := newSite(t, storetest.SQLite(t), "")
	s.deliver(1)
	valuablesAreThere := s.addValuables()
	file, before := filepath.Join(t.TempDir(), "backup.zip"), s.findings()
	s.run("backup", file)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v, %v", info, err)
	}
	s.refuses("never replaces a file", "backup", file)
	s.refuses("already exists", "restore", file)
	s.node.Kill()

	s.Data.Folder = filepath.Join(t.TempDir(), "a new folder")
	s.refuses("there is no database", "backup", file+"2")
	s.run("restore", file)
	s.carriesOn(before)
	valuablesAreThere()

	before, s.Data.URL = s.findings(), storetest.Postgres(t).URL
	s.refuses("pg_dump", "backup", file+"2")
	s.refuses("stop the server first", "move-to-postgres")
	s.node.Kill()
	s.run("move-to-postgres")
	s.carriesOn(before)
	valuablesAreThere()
	s.refuses("already used this PostgreSQL database", "move-to-postgres")
}

func TestAKeyFromTheEnvironmentStaysOutOfTheBackup(t *testing.T) {
	key := secret.NewKey()
	s := newSite(t, storetest.SQLite(t), key)
	s.deliver(1)
	file, before := filepath.Join(t.TempDir(), "backup.zip"), s.findings()
	if said := s.run("backup", file); !strings.Contains(said, "Keep the server's STAYPARITY_SECRET_KEY") {
		t.Errorf("backup said %q", said)
	}
	s.node.Kill()

	s.Data.Folder, s.SecretKey = t.TempDir(), ""
	s.refuses("holds no secret key", "restore", file)
	s.SecretKey = secret.NewKey()
	s.refuses("wrong secret key", "restore", file)
	s.SecretKey = key
	s.run("restore", file)
	s.carriesOn(before)
}
