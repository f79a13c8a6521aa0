// Package jobstest cuts River's waits short, which a test's moved clock cannot do.
package jobstest

import (
	"testing"

	"github.com/stayparity/stayparity/internal/store"
)

// longAgo is a time that both databases read as River writes it.
const longAgo = `'2001-01-01 00:00:00'`

// RetryNow ends the wait of every job that has failed or snoozed.
func RetryNow(t testing.TB, db *store.DB) {
	t.Helper()
	exec(t, db, `
		UPDATE river_job SET state = 'available', scheduled_at = `+longAgo+`
		WHERE state IN ('available', 'retryable', 'scheduled')`)
}

// RescueSoon has River take the jobs that are running now for those of a node that died long ago.
// A living node rescues them when it is next elected leader, within about ten seconds.
func RescueSoon(t testing.TB, db *store.DB) {
	t.Helper()
	exec(t, db, `UPDATE river_job SET attempted_at = `+longAgo+` WHERE state = 'running'`)
	exec(t, db, `DELETE FROM river_leader`)
}

func exec(t testing.TB, db *store.DB, statement string) {
	t.Helper()
	if _, err := db.Exec(t.Context(), store.Unscoped, statement); err != nil {
		t.Fatal(err)
	}
}
