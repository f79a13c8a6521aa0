package store

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const postgresConnections = 16

func openPostgres(at Location) (*DB, error) {
	config, err := pgx.ParseConfig(at.URL)
	if err != nil {
		// The parser's own message can repeat the password.
		return nil, errors.New("the database URL is not of the form postgres://user:password@host:5432/name")
	}
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// A plan is kept until the next ANALYZE. One made while a table was small would scan all of it as it grows.
		_, err := conn.Exec(ctx, `SET enable_seqscan = off; SET jit = off`)
		return err
	}))
	setPoolSize(pool, postgresConnections)
	return &DB{dialect: Postgres, writer: pool, reader: pool}, nil
}

// dropIdleIfLost keeps the connections that died with the database from each failing a request once it is back.
func (db *DB) dropIdleIfLost(err error) {
	if err != nil && db.dialect == Postgres && isOutOfReach(err) {
		db.writer.SetMaxIdleConns(0)
		db.writer.SetMaxIdleConns(postgresConnections)
	}
}

// rowsPerInsert is fixed, so that a query has only two forms to keep prepared.
const rowsPerInsert = 25

// sendBatch makes one round trip. Starting a statement costs PostgreSQL as much as inserting a row, so
// inserts go several rows at a time.
func sendBatch(ctx context.Context, conn *pgx.Conn, query string, batch Batch) error {
	var pipeline pgx.Batch
	for len(batch) > 0 {
		if len(batch) >= rowsPerInsert {
			if wide := widened(query, len(batch[0])); wide != "" {
				pipeline.Queue(wide, slices.Concat(batch[:rowsPerInsert]...)...)
				batch = batch[rowsPerInsert:]
				continue
			}
		}
		pipeline.Queue(query, batch[0]...)
		batch = batch[1:]
	}
	return conn.SendBatch(ctx, &pipeline).Close()
}

var (
	insertOfOneRow = regexp.MustCompile(`(?s)^(\s*INSERT INTO [^$]*VALUES )(\(.*?\))(\s+ON CONFLICT[^$]*)?$`)
	placeholder    = regexp.MustCompile(`\$\d+`)
	wideInserts    sync.Map
)

// widened is an insert of one row spelt for rowsPerInsert of them, and empty for any other query.
func widened(query string, argsPerRow int) string {
	if wide, known := wideInserts.Load(query); known {
		return wide.(string)
	}
	wide := ""
	if parts := insertOfOneRow.FindStringSubmatch(query); parts != nil && !strings.Contains(parts[2], "ON CONFLICT") {
		rows := make([]string, rowsPerInsert)
		for i := range rows {
			rows[i] = placeholder.ReplaceAllStringFunc(parts[2], func(name string) string {
				number, _ := strconv.Atoi(name[1:])
				return "$" + strconv.Itoa(i*argsPerRow+number)
			})
		}
		wide = parts[1] + strings.Join(rows, ", ") + parts[3]
	}
	wideInserts.Store(query, wide)
	return wide
}
