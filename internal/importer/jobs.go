package importer

import (
	"errors"
	"time"

	"github.com/stayparity/stayparity/internal/store/jobs"
)

const (
	// jobTimeout has room to read the largest file and to store for a while. A dead node's job waits that long.
	jobTimeout = 3 * time.Minute

	// workAtATime is how long an attempt goes on starting batches. The next one continues after the last of them.
	workAtATime = 2 * time.Minute

	// maxTries keeps a file that brings its node down from doing so for ever.
	maxTries = 5
)

// RegisterJobs gives the background imports to the service's Jobs.
func (s *Service) RegisterJobs() {
	// The attempt after the last try only notes the failure.
	jobs.Register(s.Jobs, jobs.Options{AtATime: 4, Timeout: jobTimeout, MaxAttempts: maxTries + 1}, s.importUpload)
	jobs.Register(s.Jobs, jobs.Options{AtATime: 4, Timeout: jobTimeout, MaxAttempts: 3}, s.readLink)
}

// errPause ends an attempt that the next one is to continue.
var errPause = errors.New("the import is paused")

// pauseIfDue is for an attempt that began at the given time.
func (s *Service) pauseIfDue(stage Stage, began time.Time) error {
	if s.Jobs.Stopping() || stage == StageStoring && time.Since(began) > workAtATime {
		return errPause
	}
	return nil
}
