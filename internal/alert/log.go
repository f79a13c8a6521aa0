package alert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Attempt is one request in a delivery's log.
type Attempt struct {
	Number     int            `json:"number"`
	StartedAt  chrono.Instant `json:"startedAt"`
	DurationMs int            `json:"durationMs"`
	StatusCode int            `json:"statusCode,omitzero" doc:"The receiver's HTTP status, if it gave one."`
	Problem    string         `json:"problem,omitzero" doc:"Why it gave none."`
}

// mayHaveArrived is false only for a refusal: after a time-out or a 5xx, the receiver may have the event.
func (a Attempt) mayHaveArrived() bool { return a.StatusCode/100 != 3 && a.StatusCode/100 != 4 }

// line is the attempt as it is appended to the delivery's row, in the statement that stores its outcome.
func (a Attempt) line() string {
	text, _ := json.Marshal(&a) // its only text is our own
	return string(text) + "\n"
}

type attemptLog []Attempt

// Scan keeps the last word on each attempt: one given up as interrupted may have been answered after all.
func (l *attemptLog) Scan(column any) error {
	for line := range strings.Lines(fmt.Sprint(column)) {
		var a Attempt
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			return err
		}
		if i, found := slices.BinarySearchFunc(*l, a.Number, func(b Attempt, number int) int { return cmp.Compare(b.Number, number) }); found {
			(*l)[i] = a
		} else {
			*l = slices.Insert(*l, i, a)
		}
	}
	return nil
}
