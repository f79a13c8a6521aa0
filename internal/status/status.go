// Package status tells an account's administrators what is not set up, or is not working.
package status

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/backup"
)

// Service looks at the server and at an account.
type Service struct {
	Data        store.Location
	PublicURL   string
	Mailer      *mail.Mailer  // nil without a mail server
	Backups     *backup.Daily // nil if the server makes none
	Connections *connect.Service
	Alerts      *alert.Service
	Now         chrono.Clock
}

// State is how one part is doing.
type State string

// The states.
const (
	Working  State = "working"
	NotSetUp State = "not_set_up"
	Failing  State = "failing"
	Unknown  State = "not_known" // it lies outside the server
)

// Part is something that can be set up, and can fail.
type Part string

// The parts.
const (
	Mail          Part = "E-mail"
	PublicAddress Part = "Public address"
	Backup        Part = "Backup"
	Disk          Part = "Disk"
	Sources       Part = "Sources"
	Deliveries    Part = "Alerts"
)

// Item is one part's state, with what was seen and what to do.
type Item struct {
	Part    Part
	State   State
	Message string
}

// Items looks at each part now. The host is the one by which the administrator has reached the server.
func (s *Service) Items(ctx context.Context, actor account.Actor, host string) ([]Item, error) {
	if err := actor.RequireAllHotels(account.Admin); err != nil {
		return nil, err
	}

	sources, err := s.sources(ctx, actor)
	if err != nil {
		return nil, err
	}
	deliveries, err := s.deliveries(ctx, actor)
	if err != nil {
		return nil, err
	}
	return []Item{s.publicAddress(host), s.mail(ctx), s.backup(), s.disk(), sources, deliveries}, nil
}

func (p Part) is(state State, message string) Item {
	return Item{Part: p, State: state, Message: message}
}
