package demo

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/parity"
)

const eventsPath = "/events/"

func eventsPathOf(p *property) string { return fmt.Sprint(eventsPath, p.number) }

// receiver verifies events and prints them: the first whole, and the rest a line each.
type receiver struct {
	out      io.Writer
	verifier http.Handler

	printFirst    sync.Once
	hasTurnedDown atomic.Bool
}

// newReceiver makes the account's signing key, and a receiver that knows it.
func (g *group) newReceiver(ctx context.Context, out io.Writer) (*receiver, error) {
	key, err := g.Alerts.NewKey(ctx, g.manager)
	if err != nil {
		return nil, err
	}

	r := &receiver{out: out}
	r.verifier, err = alert.VerifyingReceiver(key, r.print)
	return r, err
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.URL.Path == eventsPathOf(almorenga) && !r.hasTurnedDown.Swap(true) {
		fmt.Fprintln(r.out, "The receiver turned one event down on purpose, to leave a failed delivery to retry.")
		w.WriteHeader(http.StatusNotFound)
		return
	}
	r.verifier.ServeHTTP(w, request)
}

func (r *receiver) print(body []byte, refusal error) {
	var event payload.ClosedV1 // it has the fields that are printed of any event
	if refusal == nil {
		refusal = json.Unmarshal(body, &event)
	}
	if refusal != nil {
		fmt.Fprintln(r.out, "The receiver refused a request:", refusal)
		return
	}

	r.printFirst.Do(func() {
		whole := jsontext.Value(body)
		_ = whole.Indent(jsontext.WithIndent("  ")) // it was just decoded, so it is valid
		fmt.Fprintf(r.out, "A local receiver verified the signature of this %s event:\n%s\n\n", event.Event, whole)
	})
	fmt.Fprintf(r.out, "verified %s  %s\n", event.Event, summary(&event))
}

func summary(event *payload.ClosedV1) string {
	if event.Event == payload.WebhookTest {
		return event.Hotel.Name
	}

	state := event.DeltaPct.String() + "% cheaper"
	if event.CloseReason != "" {
		state = event.CloseReason
	}
	seller := parity.Channel(event.Seller).Name()
	return fmt.Sprintf("%s, %s, night of %s: %s", event.Hotel.Name, seller, event.StayDate, state)
}
