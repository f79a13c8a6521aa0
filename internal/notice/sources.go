package notice

import (
	"context"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/schedule/connect"
)

// StoppedSources finds the provider keys that are paused, and the providers that keep failing.
func StoppedSources(feeds *connect.Service, portal mail.Links) Finder {
	return func(ctx context.Context) (troubles []Trouble, err error) {
		stopped, err := feeds.Stopped(ctx)
		for _, s := range stopped {
			troubles = append(troubles, Trouble{Account: s.Account, Key: s.Key, Title: "A price source has stopped", Detail: s.Message, Link: portal.Sources()})
		}
		return troubles, err
	}
}
