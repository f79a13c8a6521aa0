package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// pipeline sends PostgreSQL all the runs of some statements in one round trip. Behind a pooler it takes only one
// statement. If the runs return rows, nextRow says where the columns of each go.
func (tx *Tx) pipeline(ctx context.Context, statements []statementRuns, nextRow func(run int) []any) error {
	return tx.conn.Raw(func(raw any) error {
		conn := raw.(*stdlib.Conn).Conn()

		var runs pgconn.Batch
		for _, statement := range statements {
			if err := tx.encodeRuns(ctx, conn, statement, &runs); err != nil {
				return err
			}
		}
		results := conn.PgConn().ExecBatch(ctx, &runs)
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

func (tx *Tx) encodeRuns(ctx context.Context, conn *pgx.Conn, statement statementRuns, runs *pgconn.Batch) error {
	// A statement without a name lasts only until the next one is parsed. One named by its text is prepared once.
	name := ""
	if tx.db.ownsSessions {
		name = statement.query
	}
	prepared, err := conn.Prepare(ctx, name, statement.query)
	if err != nil {
		return err
	}

	var encoded pgx.ExtendedQueryBuilder
	for _, args := range statement.batch {
		if err := encoded.Build(conn.TypeMap(), prepared, args); err != nil {
			return err
		}
		runs.ExecPrepared(prepared.Name, encoded.ParamValues, encoded.ParamFormats, encoded.ResultFormats)
	}
	return nil
}
