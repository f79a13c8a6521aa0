// Package digest e-mails people on a schedule: each day or week what is new, worse, still open and fixed, or
// each month the parity report.
//
// A recipient is an address that follows one hotel, or a selection of them. Dispatch queues a job for each
// address that is due, and Send gathers, words and mails what it is to get.
package digest

import (
	"log/slog"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations on digests.
type Service struct {
	DB      *store.DB
	Box     *secret.Box
	Jobs    *jobs.Runner
	Reports *report.Service
	Mailer  *mail.Mailer // nil without a mail server
	Links   mail.Links
	Now     chrono.Clock
	Log     *slog.Logger
}

// CheckMailServer says, in words for users, when digests cannot be sent at all.
func (s *Service) CheckMailServer() error {
	if s.Mailer == nil {
		return fault.New(fault.Invalid,
			"this server cannot send e-mail: whoever runs it must give it a mail server with --smtp-url")
	}
	return nil
}
