package notice

import (
	"context"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/schedule/connect"
)

// StoppedSources finds the provider keys that are paused, and the providers that keep failing.
func StoppedSources(connections *connect.Service, links mail.Links) Finder {
	return func(ctx context.Context) ([]Trouble, error) {
		stopped, err := connections.Stopped(ctx, connect.AllAccounts)
		if err != nil {
			return nil, err
		}

		troubles := make([]Trouble, len(stopped))
		for i, source := range stopped {
			troubles[i] = Trouble{
				Account: source.Account,
				Key:     source.Key,
				Title:   "A price source has stopped",
				Detail:  source.Message,
				Link:    links.Sources(),
			}
		}
		return troubles, nil
	}
}
