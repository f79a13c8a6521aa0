package store_test

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func awaitWaitForLock(t *testing.T, db *store.DB) {
	servertest.Eventually(t, "a statement waits for a lock", func() bool {
		waiting, err := store.Value[bool](t.Context(), db, store.Unscoped,
			`SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'transactionid')`)
		servertest.Must(t, err)
		return waiting
	})
}

func TestAStatementOutlastsADeadlock(t *testing.T) {
	db, ctx := storetest.Open(t, storetest.Postgres(t)), t.Context()
	run(t, db, `INSERT INTO accounts (id, name) VALUES (1, ''), (2, '')`)

	var deletion errgroup.Group
	err := db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 2`)
		servertest.Must(t, err)

		deletion.Go(func() error {
			_, err := db.Exec(ctx, store.Unscoped, `DELETE FROM accounts WHERE id IN (1, 2)`)
			return err
		})
		awaitWaitForLock(t, db)

		_, err = tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 1`)
		return err
	})

	// PostgreSQL undoes the deletion, which has waited longer, unless the machine stalls in between.
	if err != nil && !fault.Is(err, fault.Unavailable) {
		t.Error(err)
	}
	servertest.Must(t, deletion.Wait())

	left, err := store.Value[int](ctx, db, store.Unscoped, `SELECT count(*) FROM accounts`)
	servertest.Must(t, err)
	servertest.Equal(t, "rows left", left, 0)
}

func TestAStalledTransactionIsEndedOnlyOnceItHoldsUpAnother(t *testing.T) {
	at, ctx := storetest.Postgres(t), t.Context()
	stalled, healthy := storetest.Open(t, at), storetest.Open(t, at)
	run(t, healthy, `INSERT INTO accounts (id, name) VALUES (1, '')`)
	wantEnded := func(stalledFor time.Duration, want int) {
		t.Helper()
		ended, err := healthy.EndTransactionsStalledFor(ctx, stalledFor)
		servertest.Must(t, err)
		servertest.Equal(t, "transactions ended", ended, want)
	}

	err := stalled.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'stalled'`)
		servertest.Must(t, err)
		wantEnded(0, 0)

		var other errgroup.Group
		other.Go(func() error {
			_, err := healthy.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'healthy'`)
			return err
		})
		awaitWaitForLock(t, healthy)

		wantEnded(time.Hour, 0)
		wantEnded(0, 1)
		servertest.Must(t, other.Wait())
		return nil
	})

	if !fault.Is(err, fault.Unavailable) {
		t.Errorf("the stalled node's commit gave %v", err)
	}
}

// behindPgBouncer is a new database, reached through a pooler that lends four sessions, a transaction at a time.
func behindPgBouncer(t *testing.T) store.Location {
	program, err := exec.LookPath("/usr/sbin/pgbouncer")
	if err != nil {
		storetest.SkipOrFail(t, "PgBouncer is not installed")
	}
	at := storetest.Postgres(t)
	port, err := localpg.FreePort()
	servertest.Must(t, err)
	database := fmt.Sprint("pooled_", port)
	_, err = storetest.Open(t, at).Pool().ExecContext(t.Context(), `CREATE DATABASE `+database)
	servertest.Must(t, err)

	direct, err := url.Parse(at.URL)
	servertest.Must(t, err)
	settings := fmt.Sprintf(`
[databases]
pooled = host=127.0.0.1 port=%s dbname=%s user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
`, direct.Port(), database, port)
	file := filepath.Join(t.TempDir(), "pgbouncer.ini")
	servertest.Must(t, os.WriteFile(file, []byte(settings), 0o600))

	command := exec.CommandContext(t.Context(), program, file)
	if os.Geteuid() == 0 { // it refuses to run as root
		command.Args = append(command.Args, "--user=nobody")
	}
	servertest.Must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // the end of the test has killed it

	address := fmt.Sprint("127.0.0.1:", port)
	servertest.Eventually(t, "PgBouncer listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	at.URL = "postgres://postgres@" + address + "/pooled?sslmode=disable"
	return at
}

func TestTwoNodesWorkThroughPgBouncerInTransactionMode(t *testing.T) {
	first := servertest.Start(t, behindPgBouncer(t))
	second := first.Node()
	defer first.Stop() // while PgBouncer still runs
	defer second.Stop()

	for _, node := range []*servertest.Server{first, second, first, second} {
		h := node.NewAccount().NewHotel("Hotel Aurora")
		h.Undercut(18000, servertest.Nights(60)...)
		h.Requests(60)
		servertest.Equal(t, "findings", len(h.Findings()), 60)
	}

	servertest.Eventually(t, "River has run a job", func() bool {
		completed, err := store.Value[int](t.Context(), first.DB, store.Unscoped,
			`SELECT count(*) FROM river_job WHERE state = 'completed'`)
		servertest.Must(t, err)
		return completed > 0
	})
}
