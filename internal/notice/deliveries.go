package notice

import (
	"context"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

var failureWords = map[alert.Failure]string{
	alert.NoSigningKey: "the account has no signing key, and nothing is sent unsigned",
	alert.Rejected:     "the receiver rejected the event, or its URL is no longer allowed",
	alert.Unreachable:  "the receiver did not take the event in five attempts",
}

// FailingDeliveries finds the webhook URLs and destinations that have taken no event since their last failure.
func FailingDeliveries(db *store.DB, links mail.Links) Finder {
	return func(ctx context.Context) ([]Trouble, error) {
		failing, err := alert.FailingReceivers(ctx, db)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(failing, func(a, b alert.FailingReceiver) int { return strings.Compare(a.Name, b.Name) })

		troubles := make([]Trouble, len(failing))
		for i, receiver := range failing {
			troubles[i] = troubleOf(receiver, links)
		}
		return troubles, nil
	}
}

func troubleOf(receiver alert.FailingReceiver, links mail.Links) Trouble {
	// A group's hotels mostly share one receiver, so their webhook URLs share the key.
	trouble := Trouble{
		Account: receiver.Account,
		Hotel:   receiver.Hotel,
		Key:     "deliveries",
		Title:   "Webhook deliveries are failing",
		Detail:  receiver.Name + ": " + failureWords[receiver.Failure],
		Link:    links.Deliveries(receiver.Hotel),
	}

	if receiver.Destination != 0 {
		trouble.Key = "destination " + receiver.Destination.String()
		trouble.Title = "Alerts to a destination are failing"
		trouble.Link = links.Failures()
	}
	return trouble
}
