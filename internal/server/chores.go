package server

import (
	"time"

	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/retention"
)

func (s *Server) addChores() {
	jobs.Handle(s.jobs, schedule.TurnsPerNode, s.Schedule.Work)
	s.jobs.Watch("scheduled checks", 2*time.Second, s.Schedule.Dispatch)

	s.jobs.Every("expire findings", time.Minute, s.Monitor.Expire)
	s.jobs.Every("turn scores", time.Minute, s.Monitor.StartDailyScores)
	s.jobs.Every("send digests", time.Minute, s.Digests.SendDue)
	s.jobs.Every("tell of troubles", time.Minute, s.Troubles.NotifyAdmins)
	if s.Monitor.FetchRates != nil {
		s.jobs.Every("fetch awaited exchange rates", time.Minute, s.Exchange.Settle)
	}

	s.jobs.Every("tidy sessions", time.Hour, s.Accounts.Tidy)
	s.jobs.Every("trim the log of checks", time.Hour, s.Schedule.TrimLog)
	if days := s.Operations.KeepDays; days > 0 {
		s.jobs.Every("delete old data", time.Hour, (&retention.Service{DB: s.DB, Now: s.Now, Days: days}).Sweep)
	}
}
