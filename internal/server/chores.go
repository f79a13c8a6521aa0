package server

import (
	"time"

	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/retention"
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

	jobs.Register(s.Jobs, notice.JobOptions, s.Troubles.Send)
	s.Jobs.Every("tell of troubles", time.Minute, s.Troubles.Dispatch)

	s.Jobs.Every("expire findings", time.Minute, s.Monitor.Expire)
	s.Jobs.Every("finish recomparisons", time.Minute, s.Monitor.FinishRecomparisons)
	s.Jobs.Every("finish large checks", time.Minute, s.Monitor.FinishLargeChecks)
	s.Jobs.Every("start daily scores", time.Minute, s.Monitor.StartDailyScores)
	s.Jobs.Every("fetch awaited exchange rates", time.Minute, s.Monitor.RecompareArrivedRates)

	s.Jobs.Every("delete expired sessions", time.Hour, s.Accounts.DeleteExpired)
	s.Jobs.Every("trim the log of checks", time.Hour, s.Schedule.TrimLog)
	if s.Backups != nil {
		s.Jobs.Every("back up the database", time.Hour, s.Backups.MakeIfDue)
	}
	if days := s.Operations.KeepDays; days > 0 {
		s.Jobs.Every("delete old data", time.Hour, (&retention.Service{DB: s.DB, Now: s.Now, Days: days}).Sweep)
	}
}
