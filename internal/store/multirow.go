package store

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// rowsPerInsert is how many rows of a batch share a statement. Starting one costs as much as inserting a row.
const rowsPerInsert = 25

var (
	// The parts are the start up to VALUES, a row of nothing but arguments, and any ON CONFLICT clause that has none.
	singleRowInsert = regexp.MustCompile(`(?s)^(\s*INSERT INTO [^$]*VALUES\s+)\(([$\d,\s]+)\)(\s+ON CONFLICT[^$]*)?\s*$`)

	multiRowInserts sync.Map // a dialect and the text for one row → the text for many
)

// multiRowInsert rewrites an insert of the row ($1, $2, …) into one of rowsPerInsert rows. It is empty for any
// other query.
func (d Dialect) multiRowInsert(query string) string {
	key := [2]string{string(d), query}
	if rewritten, known := multiRowInserts.Load(key); known {
		return rewritten.(string)
	}

	rewritten := ""
	if parts := singleRowInsert.FindStringSubmatch(query); parts != nil {
		start, row, onConflict := parts[1], strings.Fields(parts[2]), parts[3]
		if strings.Join(row, " ") == Postgres.placeholders(1, len(row)) {
			rewritten = start + d.manyRows(len(row)) + onConflict
		}
	}

	multiRowInserts.Store(key, rewritten)
	return rewritten
}

func (d Dialect) manyRows(columns int) string {
	rows := make([]string, rowsPerInsert)
	for i := range rows {
		rows[i] = "(" + d.placeholders(i*columns+1, columns) + ")"
	}
	return strings.Join(rows, ", ")
}

// placeholders has no numbers on SQLite, which would search for each among all the others.
func (d Dialect) placeholders(first, count int) string {
	names := slices.Repeat([]string{"?"}, count)
	if d == Postgres {
		for i := range names {
			names[i] = "$" + strconv.Itoa(first+i)
		}
	}
	return strings.Join(names, ", ")
}

// inFullInserts joins the arguments of each rowsPerInsert runs into one run, and returns the runs left over.
func (b Batch) inFullInserts() (joined, rest Batch) {
	for len(b) >= rowsPerInsert {
		joined = append(joined, slices.Concat(b[:rowsPerInsert]...))
		b = b[rowsPerInsert:]
	}
	return joined, b
}
