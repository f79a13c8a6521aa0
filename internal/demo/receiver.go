package demo

import (
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/parity/seller"
)

const (
	eventsPath = "/events/"
	flakyPath  = eventsPath + "almorenga" // fails once, which leaves a failed delivery to retry
)

// newReceiver verifies events and prints them: the first whole, and the rest a line each.
func newReceiver(key string, out io.Writer) (http.Handler, error) {
	var first sync.Once
	verifier, err := alert.VerifyingReceiver(key, func(body []byte, refusal error) {
		var event alert.ClosedV1 // has the fields that are printed of any event
		if refusal == nil {
			refusal = json.Unmarshal(body, &event)
		}
		if refusal != nil {
			fmt.Fprintln(out, "The receiver refused a request:", refusal)
			return
		}
		first.Do(func() {
			whole := jsontext.Value(body)
			_ = whole.Indent(jsontext.WithIndent("  ")) // it was just decoded
			fmt.Fprintf(out, "A local receiver verified the signature of this %s event:\n%s\n\n", event.Event, whole)
		})
		fmt.Fprintf(out, "verified %s  %s\n", event.Event, summary(&event))
	})
	var turnedDown atomic.Bool
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == flakyPath && !turnedDown.Swap(true) {
			fmt.Fprintln(out, "The receiver turned one event down on purpose, to leave a failed delivery to retry.")
			w.WriteHeader(http.StatusNotFound)
			return
		}
		verifier.ServeHTTP(w, r)
	}), err
}

func summary(event *alert.ClosedV1) string {
	if event.Event == alert.WebhookTest {
		return event.Hotel.Name
	}
	state := event.DeltaPct.String() + "% cheaper"
	if event.CloseReason != 0 {
		state = event.CloseReason.String()
	}
	return fmt.Sprintf("%s, %s, night of %s: %s", event.Hotel.Name, seller.Name(event.Seller), event.Date, state)
}

// syncWriter lets several goroutines print.
type syncWriter struct {
	mutex sync.Mutex
	to    io.Writer
}

func (w *syncWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.to.Write(text)
}
