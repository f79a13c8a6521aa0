package store_test

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

const pooledSessions = 4

// behindPgBouncer is a new database, reached through a pooler that lends its sessions a transaction at a time.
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
* = host=127.0.0.1 port=%s user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = %d
server_round_robin = 1
`, direct.Port(), port, pooledSessions)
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
	at.URL = "postgres://postgres@" + address + "/" + database + "?sslmode=disable"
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

// useSession reads, and writes in each of the ways that reach PostgreSQL differently.
func useSession(t *testing.T, db *store.DB) {
	servertest.Must(t, db.Ping(t.Context()))

	draft := db.NewDraft(db)
	servertest.Must(t, draft.AddBatch(insertRate, store.Batch{{1, "25"}, {2, "25"}}))
	servertest.Must(t, draft.AddBatch(`DELETE FROM published_rates WHERE day < $1`, store.Batch{{3}}))
	servertest.Must(t, db.Write(t.Context(), func(tx *store.Tx) error { return draft.Apply(t.Context(), tx) }))
}

// leftInSession counts the prepared statements and the settings of the session that answers.
func leftInSession(t *testing.T, db *store.DB) int {
	left, err := store.Value[int](t.Context(), db, store.Unscoped, `
		SELECT (SELECT count(*) FROM pg_prepared_statements)
			+ (SELECT count(*) FROM pg_settings WHERE name IN ('enable_seqscan', 'jit') AND source = 'session')`)
	servertest.Must(t, err)
	return left
}

func TestADirectConnectionKeepsItsStatementsPrepared(t *testing.T) {
	db := storetest.Open(t, storetest.Postgres(t))
	db.Pool().SetMaxOpenConns(1)
	useSession(t, db)

	kept, err := store.Value[int](t.Context(), db, store.Unscoped,
		`SELECT count(*) FROM pg_prepared_statements WHERE statement IN ($1, 'SELECT processes FROM installation')`,
		insertRate)
	servertest.Must(t, err)
	servertest.Equal(t, "of a read and a write, those kept", kept, 2)
}

func TestNothingIsLeftInAPoolersSessions(t *testing.T) {
	db := storetest.Open(t, behindPgBouncer(t))

	for range 2 * pooledSessions {
		useSession(t, db)
		servertest.Equal(t, "left in the session", leftInSession(t, db), 0)
	}
}

func TestAPoolerThatTakesOverTheAddressIsRefusedUntilARestart(t *testing.T) {
	pooled, direct := behindPgBouncer(t), storetest.Postgres(t)
	pooler, err := url.Parse(pooled.URL)
	servertest.Must(t, err)
	server, err := url.Parse(direct.URL)
	servertest.Must(t, err)

	var target atomic.Pointer[url.URL]
	target.Store(server)
	moving := *pooler
	moving.Host = forward(t, &target)
	at := store.Location{Folder: pooled.Folder, URL: moving.String()}

	db := storetest.Open(t, at)
	target.Store(pooler)
	db.Pool().SetMaxIdleConns(0) // as if the direct connections had been cut

	if err := db.Ping(t.Context()); err == nil || !strings.Contains(err.Error(), "restart StayParity") {
		t.Errorf("the running node got %v", err)
	}

	restarted := storetest.Open(t, at)
	for range pooledSessions {
		servertest.Equal(t, "left in the session", leftInSession(t, restarted), 0)
	}
}

// forward gives an address that passes each new connection on to the target of that moment.
func forward(t *testing.T, target *atomic.Pointer[url.URL]) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	servertest.Must(t, err)
	t.Cleanup(func() { listener.Close() })

	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // it ends when either side hangs up
		to.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", target.Load().Host)
			if err != nil {
				client.Close()
				continue
			}
			go relay(server, client)
			go relay(client, server)
		}
	}()
	return listener.Addr().String()
}
