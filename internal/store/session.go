package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// A direct connection to PostgreSQL has a session of its own, and keeps its statements prepared there. That spares the
// database parsing and planning them for every check. A pooler such as PgBouncer lends a session to others between
// transactions, so behind one nothing is left in it.

var errNowPooled = errors.New("a connection pooler has taken over the database's address: restart StayParity")

func givesOwnSessions(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)

	return hasOwnSession(ctx, conn)
}

// hasOwnSession compares process ids. PostgreSQL greets a client with that of its session; a pooler makes one up.
func hasOwnSession(ctx context.Context, conn *pgx.Conn) (bool, error) {
	var process uint32
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&process); err != nil {
		return false, err
	}
	return process == conn.PgConn().PID(), nil
}

func setUpOwnSession(ctx context.Context, conn *pgx.Conn) error {
	isOwn, err := hasOwnSession(ctx, conn)
	if err != nil {
		return err
	}
	if !isOwn {
		return errors.Join(errNowPooled, conn.Close(ctx))
	}

	// A plan is kept until the next ANALYZE, so one made while a table was small must not scan all of it.
	// Forbidding scans inflates the cost of a plan that needs one, which would set off PostgreSQL's slow JIT compiler.
	_, err = conn.Exec(ctx, `SET enable_seqscan = off; SET jit = off`)
	return err
}
