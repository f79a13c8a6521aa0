package server

import (
	"context"
	"errors"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

func (s *Server) addChores() {
	s.Imports.RegisterJobs()
	s.Jobs.Every("read links", time.Minute, s.Imports.QueueDueLinks)
	s.Jobs.Every("drop old uploads", time.Hour, s.Imports.PruneUploads)
	s.Jobs.Watch("remove abandoned exports", 10*time.Minute, s.Exports.RemoveAbandonedFiles)

	jobs.Register(s.Jobs, schedule.JobOptions, s.Schedule.Work)
	s.Jobs.Watch("scheduled checks", 2*time.Second, s.Schedule.Dispatch)

	jobs.Register(s.Jobs, digest.JobOptions, s.Digests.Send)
	s.Jobs.Every("send digests", time.Minute, s.Digests.Dispatch)

	jobs.Register(s.Jobs, notice.JobOptions, s.Notices.Send)
	s.Jobs.Every("tell of troubles", time.Minute, s.Notices.Dispatch)

	s.Jobs.Every("expire findings", time.Minute, s.Monitor.Expire)
	s.Jobs.Every("finish recomparisons", time.Minute, s.Monitor.FinishRecomparisons)
	s.Jobs.Every("finish large checks", time.Minute, s.Monitor.FinishLargeChecks)
	s.Jobs.Every("start daily scores", time.Minute, s.Monitor.StartDailyScores)
	s.Jobs.Every("fetch awaited exchange rates", time.Minute, s.Monitor.RecompareArrivedRates)

	s.Jobs.Every("delete expired sessions", time.Hour, s.Accounts.DeleteExpired)
	s.Jobs.Every("trim the log of checks", time.Hour, s.Schedule.TrimLog)
	if s.Backups != nil {
		s.Jobs.Watch("back up the database", time.Hour, s.Backups.MakeIfDue)
	}
	if s.Operations.KeepDays > 0 {
		s.Jobs.Every("delete old data", time.Hour, s.deleteOldData)
	}
}

// deleteOldData has each owner delete what is past keeping. Findings stay: each holds its own evidence.
func (s *Server) deleteOldData(ctx context.Context) error {
	oldestKept := s.Now().Date(time.UTC) - chrono.Date(s.Operations.KeepDays)

	return errors.Join(
		s.Monitor.Prune(ctx, oldestKept),
		s.Imports.Prune(ctx, oldestKept),
		s.Alerts.Prune(ctx, chrono.InstantOf(oldestKept.Time())),
	)
}
