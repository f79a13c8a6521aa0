package storetest

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/localpg"
)

var (
	started atomic.Pointer[localpg.Server]
	schemas atomic.Int64
	shared  = sync.OnceValues(func() (*localpg.Server, error) {
		server, err := localpg.Start("fsync=off", "max_connections=500")
		started.Store(server)
		return server, err
	})
)

// Main runs a package's tests, and then removes the PostgreSQL server if they started one.
func Main(m *testing.M) {
	m.Run()
	if server := started.Load(); server != nil {
		server.Remove()
	}
}

// SkipOrFail skips a test for lack of a program, unless STAYPARITY_TEST_ALL forbids skipping.
func SkipOrFail(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("STAYPARITY_TEST_ALL") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Postgres is an empty database on a server that the tests start themselves.
func Postgres(t testing.TB) store.Location {
	t.Helper()
	server, err := shared()
	if errors.Is(err, localpg.ErrNotInstalled) {
		SkipOrFail(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}

	conn, err := pgx.Connect(t.Context(), server.URL("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())

	// A schema is made in a millisecond; a database takes a hundred.
	schema := fmt.Sprintf("test_%d", schemas.Add(1))
	if _, err := conn.Exec(t.Context(), "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	return store.Location{Folder: t.TempDir(), URL: server.URL("postgres") + "&search_path=" + schema}
}
