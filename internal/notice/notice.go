// Package notice tells administrators by e-mail when something stops working: once, and again only
// after it has recovered.
package notice

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// Trouble is one thing that is wrong now. Its words must hold no secret.
type Trouble struct {
	Account ident.ID
	Hotel   ident.ID // zero if only administrators of all hotels may hear of it

	// Key names what has to recover before administrators hear of it again. Hotels that are likely to
	// fail together share a key, and a Title.
	Key    string
	Title  string // such as "Webhook deliveries are failing"
	Detail string // such as "Hotel Lipa: the receiver did not answer"
	Link   string // where to put it right
}

// Finder lists all of one kind of trouble, in every account.
type Finder func(context.Context) ([]Trouble, error)

// Notifier looks for troubles and tells of new ones.
type Notifier struct {
	DB      *store.DB
	Jobs    *jobs.Runner
	Mailer  *mail.Mailer // nil without a mail server
	Now     chrono.Clock
	Finders []Finder
}

// find gives the troubles by account. If a finder fails, it gives those of the others, and the error.
func (n *Notifier) find(ctx context.Context) (map[ident.ID][]Trouble, error) {
	byAccount := map[ident.ID][]Trouble{}

	var failures error
	for _, find := range n.Finders {
		found, err := find(ctx)
		failures = errors.Join(failures, err)
		for _, trouble := range found {
			byAccount[trouble.Account] = append(byAccount[trouble.Account], trouble)
		}
	}
	return byAccount, failures
}
