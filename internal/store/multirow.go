package store

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// rowsPerInsert is how many rows of a batch share a statement on PostgreSQL, where starting a statement
// costs as much as inserting a row.
const rowsPerInsert = 25

var (
	// The parts are the start up to VALUES, the one row, and any ON CONFLICT clause that has no argument.
	singleRowInsert = regexp.MustCompile(`(?s)^(\s*INSERT INTO [^$]*VALUES\s+)(\(.*?\))(\s+ON CONFLICT[^$]*)?\s*$`)
	placeholder     = regexp.MustCompile(`\$\d+`)

	multiRowInserts sync.Map // the text for one row → the text for many
)

// multiRowInsert rewrites an insert of one row into one of rowsPerInsert rows. It is empty for any other query.
func multiRowInsert(query string, argsPerRow int) string {
	if rewritten, known := multiRowInserts.Load(query); known {
		return rewritten.(string)
	}

	parts := singleRowInsert.FindStringSubmatch(query)
	if parts == nil || strings.Contains(parts[2], "ON CONFLICT") {
		multiRowInserts.Store(query, "")
		return ""
	}
	start, row, onConflict := parts[1], parts[2], parts[3]

	rows := make([]string, rowsPerInsert)
	for i := range rows {
		rows[i] = placeholder.ReplaceAllStringFunc(row, func(name string) string {
			number, _ := strconv.Atoi(name[1:]) // the pattern allows only digits
			return "$" + strconv.Itoa(i*argsPerRow+number)
		})
	}

	rewritten := start + strings.Join(rows, ", ") + onConflict
	multiRowInserts.Store(query, rewritten)
	return rewritten
}

// inFullInserts joins the arguments of each rowsPerInsert runs into one run, and returns the runs left over.
func (b Batch) inFullInserts() (joined, rest Batch) {
	for len(b) >= rowsPerInsert {
		joined = append(joined, slices.Concat(b[:rowsPerInsert]...))
		b = b[rowsPerInsert:]
	}
	return joined, b
}
