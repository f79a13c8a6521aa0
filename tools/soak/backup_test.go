package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/secret"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/internal/webhook"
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
		d, err := rig.Call[webhook.Delivery](s.t.Context(), s.client, "GET", "/deliveries/"+request.Header.Get("webhook-id"), nil)
		return err == nil && d.Status == webhook.Delivered
	})
}

func TestBackupRestoreAndMove(t *testing.T) {
	s := newSite(t, storetest.SQLite(t), "")
	s.deliver(1)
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

	before, s.Data.URL = s.findings(), storetest.Postgres(t).URL
	s.refuses("pg_dump", "backup", file+"2")
	s.refuses("stop the server first", "move-to-postgres")
	s.node.Kill()
	s.run("move-to-postgres")
	s.carriesOn(before)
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
