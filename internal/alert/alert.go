// Package alert tells people and programs of findings and cases, and loses nothing on the way.
//
// A receiver is a hotel's webhook URL or one of the account's destinations. A delivery is one event for one
// receiver: a row that is written in the transaction of the check that caused it (announce.go). The Sender
// then takes each delivery through these steps:
//
//	slots.go    how many requests a receiver may have in flight
//	claim.go    take due deliveries under a lease, and count the attempt
//	queue.go    read each one's receiver, key and finding afresh
//	decide.go   whether a delivery goes out, waits or ends
//	send.go     make the request, signed if it is a webhook
//	record.go   store the answers, many in one commit
//	catchup.go  try a failure again by itself, for three days
//
// The Service is what users do: keys, destinations, tests, the log and Retry.
package alert

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations on keys, destinations and deliveries.
type Service struct {
	DB     *store.DB
	Box    *secret.Box
	Sender *Sender
	Now    chrono.Clock
}
