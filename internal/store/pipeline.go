package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// pipeline sends PostgreSQL all the runs of a statement in one round trip. If they return rows, nextRow says where
// the columns of each go.
func (tx *Tx) pipeline(ctx context.Context, query string, batch Batch, nextRow func(run int) []any) error {
	return tx.conn.Raw(func(raw any) error {
		conn := raw.(*stdlib.Conn).Conn()

		runs, err := prepareRuns(ctx, conn, query, batch)
		if err != nil {
			return err
		}
		results := conn.PgConn().ExecBatch(ctx, runs)
		defer results.Close()

		for run := 0; nextRow != nil && results.NextResult(); run++ {
			rows := pgx.RowsFromResultReader(conn.TypeMap(), results.ResultReader())
			for rows.Next() {
				if err := rows.Scan(nextRow(run)...); err != nil {
					return err
				}
			}
		}
		return results.Close()
	})
}

// prepareRuns uses PostgreSQL's unnamed statement, which lasts until the next one is parsed.
// A named one would outlive the transaction, on a connection that PgBouncer then lends to someone else.
func prepareRuns(ctx context.Context, conn *pgx.Conn, query string, batch Batch) (*pgconn.Batch, error) {
	const unnamed = ""
	statement, err := conn.PgConn().Prepare(ctx, unnamed, query, nil)
	if err != nil {
		return nil, err
	}

	var runs pgconn.Batch
	var encoded pgx.ExtendedQueryBuilder
	for _, args := range batch {
		if err := encoded.Build(conn.TypeMap(), statement, args); err != nil {
			return nil, err
		}
		runs.ExecPrepared(unnamed, encoded.ParamValues, encoded.ParamFormats, encoded.ResultFormats)
	}
	return &runs, nil
}
