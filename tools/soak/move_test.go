package main

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

// Tables that no release knows, named so that the child sorts before its parent.
const laterTables = `
	CREATE TABLE z_albums (id BIGINT PRIMARY KEY);
	CREATE TABLE a_pictures (
		id BIGINT PRIMARY KEY, album BIGINT REFERENCES z_albums, image BYTEA, "order" TEXT, public BOOLEAN)`

func TestTheMoveMissesNoTable(t *testing.T) {
	at := storetest.Postgres(t)
	source, target := storetest.Open(t, store.Location{Folder: at.Folder}), storetest.Open(t, at)
	for _, db := range []*store.DB{source, target} {
		_, err := db.Exec(t.Context(), store.Unscoped, laterTables)
		must(t, err)
	}

	tables, err := store.Values[string](t.Context(), target, store.Unscoped, `
		SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'goose_db_version'`)
	must(t, err)
	must(t, source.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Exec(t.Context(), store.Unscoped, `PRAGMA defer_foreign_keys = ON`)
		must(t, err)
		for _, table := range tables {
			fillWithOnes(t, tx, table)
		}
		_, err = tx.Insert(t.Context(), `
			INSERT INTO a_pictures VALUES (2, NULL, NULL, NULL, NULL), (9223372036854775807, 1, x'', '', FALSE)`)
		return err
	}))

	want := map[string][]string{}
	for _, table := range tables {
		want[table] = rowsOf(t, source, table)
	}
	must(t, source.Close())

	_, err = rig.Installation{Binary: binary, Data: at}.Run(t.Context(), "move-to-postgres")
	must(t, err)
	delete(want, "installation") // it counts each opening; the secrets of the other move show that it came along
	for table, rows := range want {
		if diff := cmp.Diff(rows, rowsOf(t, target, table)); diff != "" || len(rows) == 0 {
			t.Errorf("%s, of %d rows:\n%s", table, len(rows), diff)
		}
	}
}

// fillWithOnes gives an empty table a row in which every number is 1, so that each foreign key finds its row.
func fillWithOnes(t *testing.T, tx *store.Tx, table string) {
	t.Helper()
	values, err := store.Values[string](t.Context(), tx, store.Unscoped, `
		SELECT CASE WHEN type = 'TEXT' THEN '''Žluť''' WHEN type IN ('BLOB', 'BYTEA') THEN 'x''00ff''' ELSE '1' END
		FROM pragma_table_info($1)`, table)
	must(t, err)

	const insertIfEmpty = `INSERT INTO %s SELECT %s WHERE NOT EXISTS (SELECT 1 FROM %[1]s)`
	_, err = tx.Insert(t.Context(), fmt.Sprintf(insertIfEmpty, table, strings.Join(values, ", ")))
	must(t, err)
}

// booleansAsNumbers makes PostgreSQL's rows print as SQLite's do.
var booleansAsNumbers = strings.NewReplacer(`String:"true"`, `String:"1"`, `String:"false"`, `String:"0"`)

func rowsOf(t *testing.T, db *store.DB, table string) (all []string) {
	t.Helper()
	rows, err := db.Pool().QueryContext(t.Context(), `SELECT * FROM `+table)
	must(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	must(t, err)
	for rows.Next() {
		cells, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range cells {
			into[i] = &cells[i]
		}
		must(t, rows.Scan(into...))
		all = append(all, booleansAsNumbers.Replace(fmt.Sprintf("%#v", cells)))
	}
	must(t, rows.Err())
	slices.Sort(all)
	return all
}
